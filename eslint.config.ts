import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

/** Imports point downward: apps > features > runtime, ui > protocol. */
const forbiddenLayers = {
  features: ["apps"],
  runtime: ["apps", "features", "ui"],
  ui: ["apps", "features", "runtime"],
  protocol: ["apps", "features", "runtime", "ui"],
};

const layerRules = Object.entries(forbiddenLayers).map(([layer, forbidden]) => ({
  files: [`web/src/${layer}/**/*.{ts,tsx}`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: forbidden.map((other) => ({
          regex: `^\\..*/${other}(/|$)`,
          message: `The ${layer} layer may not import from ${other}.`,
        })),
      },
    ] satisfies ["error", object],
  },
}));

export default defineConfig(
  globalIgnores(["*/", "!web/", "!e2e/"]),
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        { allowNumber: true, allowBoolean: true },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']",
          message: "Text stays text: build React elements instead.",
        },
      ],
    },
  },
  { files: ["web/src/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
  layerRules,
  {
    files: ["web/src/apps/storefront/**/*.{ts,tsx}"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "^\\..*/(features|runtime|ui|protocol|chat|widget)/",
              message: "The storefront stands for any shop, and knows only the host API.",
            },
          ],
        },
      ],
    },
  },
  {
    files: ["web/src/loader/*.ts"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!\\./)", message: "The loader stands alone." }] },
      ],
    },
  },
  {
    files: ["web/src/**/*.{ts,tsx}"],
    ignores: ["**/*.test.*"],
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              group: ["@ag-ui/*"],
              allowTypeImports: true,
              message: "The AG-UI packages outweigh React. Import only their types.",
            },
            {
              regex: "/loader/",
              allowTypeImports: true,
              message: "The loader can share no code with a page. Import only its types.",
            },
          ],
        },
      ],
    },
  },
);
