const globals = require("globals");

module.exports = [
  require("@eslint/js").configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
  {
    files: ["tools/web/page/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names come from users' files, and must stay text.",
        })),
      ],
    },
  },
];
