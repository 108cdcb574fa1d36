// Every call of a device's tools passes through here, so that `doctor --live` can record it and a test can answer it.
import { AsyncLocalStorage } from "node:async_hooks";

type ToolInterceptor = <T>(tool: string, request: string, perform: () => Promise<T>) => Promise<T>;

export const interceptor = new AsyncLocalStorage<ToolInterceptor>();

/** `request` is worded only while calls are intercepted. It has to be the same whenever the same thing is asked. */
export function toolCall<T>(tool: string, request: () => string, perform: () => Promise<T>): Promise<T> {
  return interceptor.getStore()?.(tool, request(), perform) ?? perform();
}
