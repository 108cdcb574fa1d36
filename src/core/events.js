export function isFailedRequest(event) {
    return event.type === "request" && (event.failure !== undefined || (event.status ?? 0) >= 400);
}
