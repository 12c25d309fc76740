import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { excerptsOf, symbolsIn } from "../../src/anchors/excerpts.ts";

async function hashOf(path, text, symbol = "f") {
  const target = { path, symbol };
  const [excerpt] = (await excerptsOf(path, text, [target])).get(target);
  return excerpt.hash;
}

const WRAPPERS = {
  ts: (body) => `function f() {\n${body}\n}`,
  tsx: (body) => `const f = ${body}`,
  js: (body) => `function f() {\n${body}\n}`,
  py: (body) => `def f():\n${body.replace(/^/gm, "  ")}\n`,
  go: (body) => `package p\nfunc f() {\n${body}\n}`,
  rs: (body) => `fn f() {\n${body}\n}`,
  java: (body) => `void f() {\n${body}\n}`,
};
const hashOfBody = (extension, body) => hashOf(`a.${extension}`, WRAPPERS[extension](body));

test.each([
  ["ts", "g('it\\'s', [1, 2,],);", 'g("it\'s", [1, 2]) // why'],
  ["ts", "x = (a * b) + (c)", "x = a * b + c"],
  ["ts", "a && (b && c)", "a && b && c"],
  ["ts", "g(0XFF, 1.50, .5, 1E3, 1_000, 5.)", "g(0xff, 1.5, 0.5, 1e3, 1000, 5)"],
  ["ts", "g((x) => x, new A(), { 'a': 1 }, /x/mg)", "g(x => x, new A, { a: 1 }, /x/gm)"],
  ["ts", "let x: | A | (B); let y: { a: 1, b: 2 }", "let x: A | B\nlet y: { a: 1; b: 2; }"],
  ["js", "a();\n[b] = c;", "a()\n;[b] = c"],
  ["js", "g(/* nothing */)", "g()"],
  ["tsx", "<p a='b'>one two <b>x</b></p>", '(<p a="b">\n one\n two{" "}\n <b>x</b>\n {/* c */}\n</p>)'],
  ["py", "'''Old.'''\nreturn (a, b)", '"""New."""\nreturn a, \\\n  b'],
  ["py", "x = U'a' 'b'; y = F'{a+b}'", 'x = ("ab")\ny = f"{a + b}"'],
  ["py", "for (a, b) in c: pass", "for a, b in c:\n        pass  # nothing"],
  ["py", "with a as b, c: pass", "with (\n a as b,\n c,\n): pass"],
  ["py", "x: A[B, C] | None | D = 1", "x: (A[B, C,] | None | D) = 1"],
  ["go", "g(0755, `a`); if (x) { h() }", 'g(\n0o755,\n"a",\n)\nif x {\n// why\nh()\n}'],
  ["rs", "match x { A => { g() } B => { return; } }", "match x { | A => g(), B => return, }"],
  ["rs", "g(|x| { x + 1 }); vec!(1, 2,);", "g(|x| x + 1); vec![1, 2];"],
  ["java", 'g("ab" + "c", (x) -> 0XFFl);', 'g("abc", x -> 0xffL);'],
  ["java", 'g("""\n  a\n   b\n  """);', 'g("""\n      a\n       b\n      """);'],
])("%s: %j is the same code as %j", async (extension, before, after) => {
  expect(await hashOfBody(extension, after)).toBe(await hashOfBody(extension, before));
});

test.each([
  ["ts", "(a + b) * c", "a + b * c"],
  ["ts", "a - (b - c)", "a - b - c"],
  ["ts", "a && b && c", "a && z && c"],
  ["ts", "(a || b) && c", "a || b && c"],
  ["ts", "(a?.b).c", "a?.b.c"],
  ["ts", "x = [a, , b]", "x = [a, b]"],
  ["ts", "for (;a;) {}", "for (;;a) {}"],
  ["ts", "return\na", "return a"],
  ["ts", "if (a); b()", "if (a) b()"],
  ["ts", "g('a b')", "g('a  b')"],
  ["ts", "g('1')", "g(1)"],
  ["ts", "g({ a: 'b' })", "g({ a: b })"],
  ["ts", "g('\\n')", "g('\\\\n')"],
  ["ts", "g('// a')", "g('// b')"],
  ["ts", "g(9007199254740993n)", "g(9007199254740992n)"],
  ["ts", "let x: string", "let x: number"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: source code under test
  ["ts", "g(`${a} ${b}`)", "g(`${a}  ${b}`)"],
  ["ts", "g(/ /)", "g(/  /)"],
  ["ts", "g(String.raw`\\'`)", "g(String.raw`'`)"],
  ["tsx", "<p><b/> <b/></p>", "<p><b/><b/></p>"],
  ["tsx", "<p>a &amp; b</p>", "<p>a &lt; b</p>"],
  ["py", "if a:\n  b()\n  c()", "if a:\n  b()\nc()"],
  ["py", "for a in b:\n  if a: c()\n  else: d()", "for a in b:\n  if a: c()\nelse: d()"],
  ["py", "return (a,)", "return (a)"],
  ["py", "return a[1,]", "return a[1]"],
  ["py", "(a,) = b", "(a) = b"],
  ["py", "return 1.0", "return 1"],
  ["py", "return b'a'", "return 'a'"],
  ["py", "return r'\\n'", "return '\\n'"],
  ["py", "return f'{a}'", "return '{a}'"],
  ["py", "return f'{a:>3}'", "return f'{a:>4}'"],
  ["py", "return ['a', 'b']", "return ['a' 'b']"],
  ["py", "assert (a, b)", "assert a, b"],
  ["py", "g(())", "g()"],
  ["go", "g(010)", "g(10)"],
  ["go", "g(a[x:])", "g(a[:x])"],
  ["go", "g(`\\n`)", 'g("\\n")'],
  ["rs", "g();", "g()"],
  ["rs", "[0; 3]", "[0, 3]"],
  ["rs", "vec![0; 3]", "vec![0, 3]"],
  ["rs", "g((1,))", "g((1))"],
  ["rs", "m!((1,))", "m!((1))"],
  ["rs", "m!(a && b)", "m!(a & &b)"],
  ["rs", "g(1u8)", "g(1u16)"],
  ["rs", "g(|| { h(); })", "g(|| h())"],
  ["java", "g('a');", 'g("a");'],
  ["java", "g(1L);", "g(1);"],
  ["java", "for (a(), b();;) {}", "for (a();;b()) {}"],
])("%s: %j differs from %j", async (extension, before, after) => {
  expect(await hashOfBody(extension, after)).not.toBe(await hashOfBody(extension, before));
});

test.each([
  ["a.ts", "A.f", "class A { @cached(1) f() {} }"],
  ["a.ts", "f", "@tag(1) export class f {}"],
  ["a.ts", "f", "function f(a: 1): void;\nfunction f(a) {}"],
  ["a.py", "f", "@retry(1)\ndef f(): pass"],
  ["a.rs", "f", "#[limit(1)]\n/// Docs\nfn f() {}"],
  ["a.go", "f", "package p\nconst (\n a = iota + 1\n f\n)"],
  ["A.java", "A.f", "class A { @Max(1) int e, f; }"],
])("%s: what surrounds a declaration is part of %s in %j", async (path, symbol, text) => {
  expect(await hashOf(path, text.replace("1", "2"), symbol)).not.toBe(await hashOf(path, text, symbol));
});

test("a neighbour in one statement, a nested namesake and `export` are not part of a symbol", async () => {
  const other = "export const e = 2, f = 1;\nrun(() => { const f = () => 3; });";
  expect(await hashOf("a.ts", other)).toBe(await hashOf("a.ts", "const e = 1, f = 1"));
});

test.each([
  [
    "a.ts",
    "export class A { #p = 1; get b() { const local = 1 } }\ninterface I { m(): void }\nnamespace N { export type T = 1 }\nconst { x } = y, api = { get() {} };\nexport default () => {}",
    "A A.#p A.b I I.m N N.T x api api.get default",
  ],
  ["a.js", "exports.a = 1; B.prototype.c = function () { function d() {} }", "a B.c B.c.d"],
  ["a.py", "X, Y = 1, 2\nclass A:\n  z: int\n  def m(self):\n    local = 1", "X Y A A.z A.m"],
  [
    "a.go",
    "package p\ntype T[K any] struct { n int }\nvar a, b = 1, 2\nfunc (t *T[K]) M() { var c int }",
    "T T.n a b T.M",
  ],
  ["a.rs", "struct S; impl<T> Tr for &a::S<T> { fn m() {} } mod n { const C: u8 = 1; }", "S S.m n n.C"],
  ["A.java", "class A { int n; A() {} enum E { X } void m() { int local; } }", "A A.n A.A A.E A.E.X A.m"],
])("the symbols of %s", async (path, text, symbols) => {
  expect(await symbolsIn(path, text)).toEqual(symbols.split(" "));
});

// Entries store these. If one changes, say with a new grammar, the hash needs a new version.
test("hashes are stable", async () => {
  const hashes = {};
  for (const extension of Object.keys(WRAPPERS)) hashes[extension] = await hashOfBody(extension, 'g(a.b + 1, "c");');
  expect(hashes).toMatchInlineSnapshot(`
    {
      "go": "v1:384fffdd463f33fd",
      "java": "v1:1756d4c628373757",
      "js": "v1:3a7a508c18809133",
      "py": "v1:aa48338aa997094b",
      "rs": "v1:ed7678bd7cfbfd70",
      "ts": "v1:3a7a508c18809133",
      "tsx": "v1:8c40372fa2263594",
    }
  `);
});

test("a very deep expression does not overflow the stack", async () => {
  const chain = Array.from({ length: 20_000 }, (_, at) => `a${at}`).join(" + ");
  expect(await hashOfBody("js", `${chain} + 1`)).not.toBe(await hashOfBody("js", `${chain} + 2`));
});

describe.each(["ts", "py", "go", "rs", "java"])("generated %s expressions", (extension) => {
  const operators = [...(extension === "py" ? ["and", "or"] : ["&&", "||"]), "+", "-", "*"];
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b", "1", "20"),
      fc.tuple(tie("tree"), fc.constantFrom(...operators), tie("tree")),
    ),
  }));
  const print = (node, open = "(", close = ")") =>
    typeof node === "string"
      ? node
      : `${open}${print(node[0], open, close)} ${node[1]} ${print(node[2], open, close)}${close}`;
  const hashOfValue = (code) => hashOfBody(extension, `x = ${code};`);

  test("keep their hash under extra parentheses and line breaks", () =>
    fc.assert(
      fc.asyncProperty(tree, async (node) => {
        expect(await hashOfValue(print(node, "((\n", "))"))).toBe(await hashOfValue(print(node)));
      }),
    ));

  test("lose it when any one operand changes", () =>
    fc.assert(
      fc.asyncProperty(tree, fc.nat(), async (node, pick) => {
        const pieces = print(node).split(/\b(a|b|1|20)\b/);
        const mutated = pieces.with(1 + 2 * (pick % ((pieces.length - 1) / 2)), "7");
        expect(await hashOfValue(mutated.join(""))).not.toBe(await hashOfValue(pieces.join("")));
      }),
    ));
});
