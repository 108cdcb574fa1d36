import { describe } from "vitest";
import { platform } from "../../../executors/desktop/index.js";
import { type Controls, executorContract } from "../contract.js";
import { needsRig, useRig } from "./rig.js";

describe.runIf(needsRig())("on X11", () => {
  const rig = useRig();

  let app: Awaited<ReturnType<typeof rig.launch>> | undefined;

  function contractOn(name: string, [program, ...args]: string[], controls: Controls, counts = false) {
    executorContract(name, {
      controls,
      presses: counts ? () => app?.output().match(/^hello/gm)?.length ?? 0 : undefined,
      async open() {
        await app?.stop();
        app = await rig.launch(program as string, ...args);
        return platform.open({ kind: "desktop", app: String(app.pid) }, {});
      },
    });
  }

  contractOn(
    "the GTK 3 sample",
    ["sample-app"],
    {
      button: "Greet",
      dead: "Idle",
      disabled: "Locked",
      field: "Name",
      password: "Password",
      toggle: "Notify",
      vanishing: "Once",
      far: "Row 12",
      modal: { open: "Ask", close: "Cancel" },
    },
    true,
  );
  contractOn("gtk3-demo (GTK 3)", ["gtk3-demo", "--run=editable_cells"], { button: "Add item" });
  contractOn("gnome-calculator (GTK 4)", ["gnome-calculator"], { button: "button:7", field: "n:0.5,0.36" });
  contractOn("FeatherPad (Qt)", ["featherpad"], {
    button: "button:New",
    disabled: "button:Undo",
    toggle: "Match Case (F5)",
    field: "textbox:Search...",
  });
});
