export function objectSchema(properties) {
    return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}
