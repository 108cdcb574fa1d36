export const toNode = ({ facts, box, visibility, coveredBy }) => ({
    ...facts,
    box,
    visibility,
    coveredBy,
});
