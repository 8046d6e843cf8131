class Shape {
  constructor(name) { this.name = name; }
  describe(depth, verbose) { return this.label(depth + 1, verbose); }
}

class Group extends Shape {
  constructor(name, children) { super(name); this.children = children; }
  label(depth, verbose) {
    const margin = " ".repeat(depth % 4);
    return verbose ? margin + this.describe(depth, verbose) : this.name;
  }
}

const tools = {
  build(count) { return new Group("root", Array.from({ length: count }, (_, i) => i)); },
};

console.log(tools.build(3).describe(0, true));
