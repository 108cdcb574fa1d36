const HANDLE = (d, colour) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="16" stroke-linecap="round"/>`;

const SHAPES = {
  mug: (glaze) =>
    `${HANDLE("M248 128c52-6 52 74 0 68", glaze)}<path d="M135 95h120v120q0 25-25 25h-70q-25 0-25-25z" fill="${glaze}"/>
<path d="M135 205h120v10q0 25-25 25h-70q-25 0-25-25z" fill="#d8c3a5"/>`,
  teapot: (glaze) =>
    `${HANDLE("M262 140c58-14 54 70-4 62", glaze)}${HANDLE("M140 195q-32-8-44-62", glaze)}
<ellipse cx="200" cy="178" rx="74" ry="62" fill="${glaze}"/><path d="M165 122q35-28 70 0z" fill="#d8c3a5"/>
<circle cx="200" cy="102" r="9" fill="${glaze}"/>`,
  bowl: (glaze) =>
    `<rect x="170" y="222" width="60" height="18" rx="4" fill="#d8c3a5"/><path d="M105 140h190q-5 90-95 90t-95-90z" fill="${glaze}"/>
<ellipse cx="200" cy="140" rx="95" ry="14" fill="#fff" opacity=".55"/>`,
  vase: (glaze) =>
    `<path d="M200 110q-4-45-34-70M200 110q8-40 36-58" stroke="#5c7a52" stroke-width="4" fill="none"/>
<circle cx="165" cy="40" r="11" fill="#e0a94a"/><circle cx="238" cy="50" r="9" fill="#e0a94a"/>
<path d="M182 98h36v28q42 28 32 80q-6 34-26 34h-48q-20 0-26-34q-10-52 32-80z" fill="${glaze}"/>`,
  tin: (glaze) =>
    `<rect x="150" y="105" width="100" height="135" rx="8" fill="${glaze}"/><rect x="145" y="88" width="110" height="26" rx="6" fill="#c9a85c"/>
<circle cx="200" cy="175" r="30" fill="#f7f1e6"/><path d="M186 188q0-28 29-27q1 28-29 27z" fill="#5c7a52"/>`,
};

export const PRODUCTS = [
  [
    "morning-mug",
    "Morning mug",
    "Ceramics",
    24,
    "mug",
    "#3f6b7d",
    "#e3ecee",
    "A thick-walled mug that keeps tea warm.",
  ],
  ["round-teapot", "Round teapot", "Ceramics", 68, "teapot", "#b5573a", "#f6e7dc", "Pours four cups without a drip."],
  ["matcha-bowl", "Matcha bowl", "Ceramics", 42, "bowl", "#66804f", "#ebefdf", "Wide enough for a whisk."],
  ["bud-vase", "Bud vase", "Ceramics", 31, "vase", "#42465e", "#e9e7f0", "Made for two or three stems."],
  ["smoked-black", "Smoked black tea", "Tea", 14, "tin", "#4b3a32", "#f1e8da", "Dried slowly over pine."],
  ["spring-green", "Spring green tea", "Tea", 18, "tin", "#2f6b57", "#e0efe7", "The first picking of the year."],
].map(([id, name, group, price, shape, glaze, ground, blurb]) => ({
  id,
  name,
  group,
  price,
  shape,
  glaze,
  ground,
  blurb,
}));

export const productById = (id) => PRODUCTS.find((product) => product.id === id);

export const pictureOf = ({ shape, glaze, ground }) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300" viewBox="0 0 400 300" preserveAspectRatio="none">
<rect width="400" height="300" fill="${ground}"/><ellipse cx="200" cy="242" rx="105" ry="9" opacity=".1"/>${SHAPES[shape](glaze)}</svg>`;
