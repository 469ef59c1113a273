// Sets one field in the text of a variant file, and keeps its comments and layout.

const TOKEN = /#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w.+-]+|\S/g;

/**
 * @typedef {object} Field
 * @property {string} name In lower case.
 * @property {number} start
 * @property {number} end
 * @property {string} value Its last token.
 * @property {Block[]} blocks Those that it holds.
 * @typedef {{fields: Field[], close: number}} Block
 * @typedef {string | [list: string, name: string]} PathStep A block of a list goes by its `name`.
 */

/** @param {string} text It must have no error of syntax. @returns {Block} */
function parse(text) {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith("#"));
  let next = 0;
  /** @param {RegExp} pattern */
  const take = (pattern) => next < tokens.length && pattern.test(tokens[next][0]) && ++next;
  /** @returns {Block[]} */
  const readValue = () => {
    if (take(/^[{<]/)) return [readBlock()];
    const blocks = [];
    if (take(/^\[/)) while (next < tokens.length && !take(/^\]/)) blocks.push(...(take(/^,/) ? [] : readValue()));
    else if (take(/^["']/)) while (take(/^["']/));
    else next++;
    return blocks;
  };
  /** @returns {Block} */
  const readBlock = () => {
    const fields = [];
    while (next < tokens.length) {
      const { 0: name, index: start } = tokens[next];
      if (take(/^[}>]/)) return { fields, close: start };
      next++;
      take(/^:/);
      const blocks = readValue();
      const { 0: value, index } = tokens[Math.min(next, tokens.length) - 1];
      fields.push({ name: name.toLowerCase(), start, end: index + value.length, value, blocks });
      take(/^[,;]/);
    }
    return { fields, close: text.length };
  };
  return readBlock();
}

/** @param {Block} block @param {PathStep} step */
function blockAt({ fields }, step) {
  const [list, name] = typeof step === "string" ? [step] : step;
  /** @param {Block} block */
  const isNamed = (block) => block.fields.some((field) => field.name === "name" && field.value.slice(1, -1).toLowerCase() === name?.toLowerCase());
  return fields.flatMap((field) => (field.name === list ? field.blocks : [])).findLast((block) => !name || isNamed(block));
}

/** @param {PathStep[]} path @param {string} literal @returns {string} */
function written([step, ...rest], literal) {
  if (typeof step !== "string") return `${step[0]} { name: ${JSON.stringify(step[1])} ${written(rest, literal)} }`;
  return rest.length === 0 ? `${step}: ${literal}` : `${step} { ${written(rest, literal)} }`;
}

/** @param {string} text @param {Block} block @param {string} field */
function withAdded(text, { close }, field) {
  const [head, tail] = [text.slice(0, close), text.slice(close)];
  if (tail === "") return `${head.trimEnd()}\n${field}\n`.trimStart();
  const indent = head.match(/\n([ \t]*)$/)?.[1];
  return indent === undefined ? `${head.trimEnd()} ${field} ${tail}` : `${head}  ${field}\n${indent}${tail}`;
}

/** @param {string} text @param {PathStep[]} path @param {string} literal The value, as the file writes it. */
export function withField(text, path, literal) {
  let block = parse(text);
  for (const [depth, step] of path.slice(0, -1).entries()) {
    const inner = blockAt(block, step);
    if (!inner) return withAdded(text, block, written(path.slice(depth), literal));
    block = inner;
  }
  const field = written(path.slice(-1), literal);
  const stated = block.fields.filter(({ name }) => name === path.at(-1));
  if (stated.length === 0) return withAdded(text, block, field);
  // A list may have been written as several fields.
  return stated.reduceRight((rest, { start, end }, i) => rest.slice(0, start) + (i === 0 ? field : "") + rest.slice(end), text);
}
