CREATE TABLE teams (id INTEGER PRIMARY KEY, title TEXT);
CREATE TABLE members (
    team INTEGER,
    handle TEXT UNIQUE,
    joined TEXT,
    score REAL
);
INSERT INTO teams VALUES (1, 'red'), (2, 'blue');
BEGIN;
INSERT INTO members (team, handle, joined, score) VALUES
    (1, 'north', '2020-01-02', 1.5),
    (2, 'south', '2020-03-04', 2.5),
    (2, 'north', '2021-05-06', 0.5);
COMMIT;
SELECT title, count(*) FROM teams JOIN members ON team = id GROUP BY title;
