// A React Router app of 55 pages, each in a file of its own, and the one-line change that breaks one of them.
const AREAS = ["Sales", "Marketing", "Finance", "People", "Stock", "Support"];
const TOPICS = ["Overview", "Drafts", "Archive", "Imports", "Labels", "Rules", "Alerts", "Notes"];

const linkTo = (...names) => `<li><Link to="/${names.join("/").toLowerCase()}">${names.join(" ")}</Link></li>`;

const areaPage = (area) => `import { Link } from "react-router";

export default function ${area}() {
  return (
    <main>
      <h1>${area}</h1>
      <ul>
        ${TOPICS.map((topic) => linkTo(area, topic)).join("\n        ")}
      </ul>
    </main>
  );
}
`;

const topicPage = (area, topic) => `import { useState } from "react";

export default function ${area}${topic}() {
  const [open, setOpen] = useState(false);
  const [count, setCount] = useState(0);
  return (
    <main>
      <h1>${area} ${topic}</h1>
      <button onClick={() => setOpen(!open)}>Explain ${area} ${topic}</button>
      {open && <p>All about the ${topic} of ${area}.</p>}
      <button onClick={() => setCount(count + 1)}>Count ${area} ${topic}</button>
      <p>Counted {count}</p>
    </main>
  );
}
`;

const pages = AREAS.flatMap((area) => [[area], ...TOPICS.map((topic) => [area, topic])]);

const main = `import { createRoot } from "react-dom/client";
import { BrowserRouter, Link, Route, Routes } from "react-router";
import "./index.css";
${pages.map((names) => `import ${names.join("")} from "./pages/${names.join("")}";`).join("\n")}

createRoot(document.getElementById("root")!).render(
  <BrowserRouter>
    <nav><ul>${AREAS.map((area) => linkTo(area)).join("")}</ul></nav>
    <Routes>
      <Route path="/" element={<h1>Back office</h1>} />
      ${pages.map((names) => `<Route path="/${names.join("/").toLowerCase()}" element={<${names.join("")} />} />`).join("\n      ")}
    </Routes>
  </BrowserRouter>,
);
`;

export const LARGE_APP = {
  create: ["create-vite@9", "app", "--template", "react-ts", "--no-interactive"],
  packages: ["react-router@7"],
  files: {
    "src/main.tsx": main,
    "src/index.css":
      "a, button { display: inline-block; padding: 8px }\nnav ul { display: flex; flex-wrap: wrap; gap: 24px }\n",
    ...Object.fromEntries(
      pages.map(([area, topic]) => [
        `src/pages/${area}${topic ?? ""}.tsx`,
        topic ? topicPage(area, topic) : areaPage(area),
      ]),
    ),
  },
};

export const CHANGE = { file: "src/pages/SupportAlerts.tsx", from: "setCount(count + 1)", to: "setCount(count)" };
