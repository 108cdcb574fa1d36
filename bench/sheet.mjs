import sharp from "sharp";

const CELL = { width: 490, height: 290, caption: 22 };
const COLUMNS = 4;

async function cellOf({ caption, picture }, index) {
  const [left, top] = [(index % COLUMNS) * CELL.width, Math.floor(index / COLUMNS) * CELL.height];
  const text = `<text y="17" font-size="16" fill="#fff">${index + 1}. ${caption}</text>`;
  const label = `<svg width="${CELL.width - 10}" height="${CELL.caption}">${text}</svg>`;
  const size = {
    width: CELL.width - 10,
    height: CELL.height - CELL.caption - 8,
    fit: "inside",
    withoutEnlargement: true,
  };
  const crop = picture ? [{ input: await sharp(picture).resize(size).toBuffer(), left, top: top + CELL.caption }] : [];
  return [{ input: Buffer.from(label), left, top }, ...crop];
}

/** Lays numbered pictures out on one sheet, to be judged by eye. */
export async function writeSheet(cells, file) {
  const height = Math.max(1, Math.ceil(cells.length / COLUMNS)) * CELL.height;
  const sheet = sharp({ create: { width: COLUMNS * CELL.width, height, channels: 3, background: "#446" } });
  await sheet.composite((await Promise.all(cells.map(cellOf))).flat()).toFile(file);
}
