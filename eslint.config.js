import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "**/vendor/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
          message: "Top-level await can freeze WebKit when the page is left. Export the promise.",
        },
      ],
    },
  },
];
