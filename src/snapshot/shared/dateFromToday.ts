/** A local date so many days, weeks, months or years from today, in a format made of YYYY, MMMM, MMM, MM, M, DD and D. */
export function dateFromToday(offset: number, unit: string, format: string) {
  const date = new Date();
  const day = date.getDate();
  if (unit === "d" || unit === "w") date.setDate(day + offset * (unit === "w" ? 7 : 1));
  else {
    date.setMonth(date.getMonth() + offset * (unit === "y" ? 12 : 1));
    // A month after 31 January is the end of February.
    if (date.getDate() !== day) date.setDate(0);
  }
  return format.replace(/YYYY|M{1,4}|D{1,2}/g, (part) => {
    if (part === "YYYY") return String(date.getFullYear());
    if (part.length > 2) return date.toLocaleString("en", { month: part === "MMM" ? "short" : "long" });
    return String(part.startsWith("M") ? date.getMonth() + 1 : date.getDate()).padStart(part.length, "0");
  });
}
