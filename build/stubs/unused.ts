// Stands in for a module that a bundled library imports for a feature that engram never uses.
const unused = (): never => {
  throw new Error("This part of the library is not bundled.");
};

export { unused as safeLoad, unused as safeDump };
