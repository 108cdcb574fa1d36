// Starter projects from each framework's own generator, and the three bugs that are planted in each.
// A bug is [kind, file, a text on the line to fix]. Both buttons are uses of a shared component.

const JSX_BUTTON = `export function Button({ children, ...rest }) {
  return (
    <button type="button" style={{ padding: 12, margin: 4 }} {...rest}>
      {children}
    </button>
  );
}
`;

const jsxOrders = (head, hint) => `${head}
import { useState } from "react";
import { describe } from "./describe";
import { Button } from "./Button";

export default function Orders() {
  const [text, setText] = useState("No order is chosen.");
  return (
    <section>
      <h2>Orders</h2>
      <p>{text}</p>
      <Button onClick={() => setText("There are 3 orders.")}>Count orders</Button>
      <Button onClick={() => {}}>Show invoice</Button>
      <Button onClick={() => setText(describe({}))}>Show customer</Button>
      <p className="${hint}">Prices include tax</p>
    </section>
  );
}
`;

const DESCRIBE = `type Order = { customer?: { name: string } };

export function describe(order: Order): string {
  const name = order.customer!.name;
  return "Ordered by " + name;
}
`;

const HINT = `.hint {
  background: #fff;
  color: #d4d4d4;
}
`;

const vite = {
  create: ["create-vite@9", "app", "--template", "react-ts", "--no-interactive"],
  files: {
    "src/Button.tsx": JSX_BUTTON,
    "src/describe.ts": DESCRIBE,
    "src/Orders.css": HINT,
    "src/Orders.tsx": jsxOrders('import "./Orders.css";', "hint"),
  },
  mount: ["src/main.tsx", (text) => `import Orders from "./Orders";\n${text.replace("<App />", "<App /><Orders />")}`],
  bugs: [
    ["dead-control", "src/Orders.tsx", "Show invoice"],
    ["page-error", "src/describe.ts", "customer!.name"],
    ["low-contrast", "src/Orders.css", "#d4d4d4"],
  ],
};

export const PROJECTS = {
  react: vite,
  next: {
    // The other template fetches its fonts from Google.
    create: ["create-next-app@16", "app", "--yes", "--empty", "--ts", "--tailwind", "--app", "--no-eslint"].concat(
      "--skip-install",
      "--disable-git",
    ),
    devFlags: "--hostname localhost",
    files: {
      "app/Button.tsx": JSX_BUTTON,
      "app/describe.ts": DESCRIBE,
      "app/Orders.tsx": jsxOrders('"use client";', "bg-white text-gray-300"),
    },
    mount: [
      "app/page.tsx",
      (text) => `import Orders from "./Orders";\n${text.replace("</main>", "<Orders /></main>")}`,
    ],
    bugs: [
      ["dead-control", "app/Orders.tsx", "Show invoice"],
      ["page-error", "app/describe.ts", "customer!.name"],
      ["low-contrast", "app/Orders.tsx", "text-gray-300"],
    ],
  },
  vue: {
    create: ["create-vue@3.22.3", "app", "--ts", "--router"],
    files: {
      "src/describe.ts": DESCRIBE,
      "src/components/AppButton.vue": `<template>
  <button type="button" style="padding: 12px; margin: 4px"><slot /></button>
</template>
`,
      "src/components/OrderList.vue": `<script setup lang="ts">
import { ref } from "vue";
import { describe } from "../describe";
import AppButton from "./AppButton.vue";

const text = ref("No order is chosen.");
</script>

<template>
  <section>
    <h2>Orders</h2>
    <p>{{ text }}</p>
    <AppButton @click="text = 'There are 3 orders.'">Count orders</AppButton>
    <AppButton @click="() => {}">Show invoice</AppButton>
    <AppButton @click="text = describe({})">Show customer</AppButton>
    <p class="hint">Prices include tax</p>
  </section>
</template>

<style scoped>
${HINT}</style>
`,
    },
    mount: [
      "src/views/HomeView.vue",
      (text) =>
        text
          .replace("</script>", 'import OrderList from "../components/OrderList.vue";\n</script>')
          .replace("<main>", "<main>\n    <OrderList />"),
    ],
    bugs: [
      ["dead-control", "src/components/OrderList.vue", "Show invoice"],
      ["page-error", "src/describe.ts", "customer!.name"],
      ["low-contrast", "src/components/OrderList.vue", "#d4d4d4"],
    ],
  },
  sveltekit: {
    create: ["sv@0.17", "create", "app", "--template", "minimal", "--types", "ts", "--no-add-ons", "--no-install"],
    files: {
      "src/lib/describe.ts": DESCRIBE,
      "src/lib/Button.svelte": `<script lang="ts">
  let { children, ...rest } = $props();
</script>

<button type="button" style="padding: 12px; margin: 4px" {...rest}>{@render children()}</button>
`,
      "src/lib/Orders.svelte": `<script lang="ts">
  import Button from "./Button.svelte";
  import { describe } from "./describe";

  let text = $state("No order is chosen.");
</script>

<section>
  <h2>Orders</h2>
  <p>{text}</p>
  <Button onclick={() => (text = "There are 3 orders.")}>Count orders</Button>
  <Button onclick={() => {}}>Show invoice</Button>
  <Button onclick={() => (text = describe({}))}>Show customer</Button>
  <p class="hint">Prices include tax</p>
</section>

<style>
${HINT}</style>
`,
    },
    mount: [
      "src/routes/+page.svelte",
      (text) => `<script>\n  import Orders from "../lib/Orders.svelte";\n</script>\n\n${text}<Orders />\n`,
    ],
    bugs: [
      ["dead-control", "src/lib/Orders.svelte", "Show invoice"],
      ["page-error", "src/lib/describe.ts", "customer!.name"],
      ["low-contrast", "src/lib/Orders.svelte", "#d4d4d4"],
    ],
  },
  react18: { ...vite, packages: ["react@18", "react-dom@18"] },
};
