import type { Adb } from "./adb.js";

export const LAUNCHER_INTENT = ["-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER"];

/** Debugging libraries that add an icon of their own. Some put its activity under the app's package. */
const DEBUG_TOOLS = /leakcanary|chucker|blockcanary/i;

/**
 * The component that the app's own icon starts. `resolve-activity` is of no use here, because for an app with several
 * launcher activities it names the system's chooser.
 */
export async function launcherActivity(adb: Adb, app: string): Promise<string | undefined> {
  const printed = await adb.ask("cmd", "package", "query-activities", "--brief", ...LAUNCHER_INTENT, app);
  const components = printed.split(/\s+/).filter((word) => word.startsWith(`${app}/`));
  // A debug build often has a suffix on its id that its classes lack, so the longest common start counts.
  const closeness = (component: string): number => {
    if (DEBUG_TOOLS.test(component.slice(app.length))) return -1;
    const name = component
      .slice(app.length + 1)
      .replace(/^\./, `${app}.`)
      .split(".");
    return [...app.split("."), ""].findIndex((part, index) => part !== name[index]);
  };
  return components.toSorted((a, b) => closeness(b) - closeness(a))[0];
}
