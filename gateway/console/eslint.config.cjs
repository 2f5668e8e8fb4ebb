// CommonJS, because only require() looks in NODE_PATH, where the Makefile puts the linters.
const js = require("@eslint/js");

const parsesMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc", "write"];

module.exports = [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's globals
      eqeqeq: "error",
      "no-console": "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: `Identifier[name=/^(${parsesMarkup.join("|")})$/]`,
          message: "Build nodes with h(): text stays text.",
        },
      ],
    },
  },
];
