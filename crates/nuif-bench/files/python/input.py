"""Prints the mean mark of each course."""

import collections

PASS_MARK = 50
RECORDS = [
    ("ada", "algebra", 91),
    ("ben", "algebra", 48),
    ("ada", "botany", 35),
    ("cleo", "chemistry", 77),
]


class Course:
    def __init__(self, title):
        self.title = title
        self.marks = []

    def add(self, mark):
        # Only passes count.
        if mark >= PASS_MARK:
            self.marks.append(mark)

    def mean(self):
        total = 0
        for mark in self.marks:
            total += mark
        return total / len(self.marks)


def group(records):
    courses = collections.OrderedDict()
    for _student, title, mark in records:
        if title not in courses:
            courses[title] = Course(title)
        courses[title].add(mark)
    return courses.values()


def main():
    for course in group(RECORDS):
        print("{:12} {:5.1f}".format(course.title, course.mean()))


if __name__ == "__main__":
    main()
