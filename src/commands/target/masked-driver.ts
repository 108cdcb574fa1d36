import type { Driver } from "../../core/driver.js";

/**
 * A driver for a command that only prints what it reads. Its answers are masked before the command cuts them short,
 * which could leave a part of a secret that is no longer known as one.
 */
export function maskedDriver(driver: Driver): Driver {
  const known = maskedDrivers.get(driver);
  if (known) return known;
  const masked = async <T>(answer: Promise<T>): Promise<T> => driver.secrets.redactDeep(await answer);
  const view: Driver = {
    ...driver,
    observe: (options) => masked(driver.observe(options)),
    latest: () => masked(driver.latest()),
    annotate: (options) => masked(driver.annotate(options)),
    query: (kind, ask) => masked(driver.query(kind, ask)),
    resolve: (locator) => masked(driver.resolve(locator)),
    find: (locator) => masked(driver.find(locator)),
    records: (nodes) => masked(driver.records(nodes)),
    step: (action, options) => masked(driver.step(action, options)),
  };
  maskedDrivers.set(driver, view);
  return view;
}

/** A command may keep something for each driver, as `logs` keeps its place. */
const maskedDrivers = new WeakMap<Driver, Driver>();
