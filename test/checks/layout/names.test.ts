import { expect, test } from "vitest";
import * as intent from "../../../src/checks/layout/geometry/intent.js";

const item = (words, more = {}) => ({
  tag: "div",
  words,
  box: { x: 9, y: 300, width: 60, height: 20 },
  children: [],
  ...more,
});
const moved = { children: [item("", { anchors: true })] };
const tests = {
  ...intent,
  floats: (one) => intent.floats({ ...one, position: "absolute" }, { x: 0, y: 0, width: 800, height: 600 }, []),
};

test.each([
  [
    "isPanned",
    "code-editor leaflet-container virtual-list ps ScrollArea_root__a1b2c",
    "editorial-card editor-note map-pin-label virtual-card ps-0 viewport-hint no-scrollbar",
  ],
  [
    "isSliding",
    "carousel-inner swiper-slide glide__track flexslider news-ticker",
    "sticker slider-label carousel-caption paraglide slick-card has-carousel",
  ],
  [
    "isWaiting",
    "loading preloader card--loading spinner-border LoadingOverlay",
    "uploader downloading loading-dock busy-hours not-loading",
  ],
  ["isLocked", "is-disabled btn--locked", "disabled:opacity-50 unlocked inactive-users-link"],
  ["isChip", "tags MuiChip-root badge", "tag-line token-price vintage"],
  [
    "floats",
    "dropdown-menu submenu ui-datepicker tooltiptext cookie-banner _popover_1x2y3_12",
    "menu-price cookie-recipe snack-label calendar-icon has-dropdown",
  ],
])("%s goes by what a name says that the element is", (name, named, lookAlikes) => {
  const holds = (words) => Boolean(tests[name](item(words, moved)));
  expect(named.split(" ").filter((words) => !holds(words))).toEqual([]);
  expect(lookAlikes.split(" ").filter(holds)).toEqual([]);
});
