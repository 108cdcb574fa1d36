export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #12151a);
  --card: light-dark(#fff, #1b2028);
  --well: light-dark(#edf0f4, #272e39);
  --line: light-dark(#d5dae1, #38414e);
  --text: light-dark(#1a202b, #e8ecf2);
  --quiet: light-dark(#525c6b, #aab4c3);
  --link: light-dark(#0b57c2, #8dbbff);
}
:root:has(#theme-light:checked) { color-scheme: light }
:root:has(#theme-dark:checked) { color-scheme: dark }
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--text); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
a { color: var(--link) }
:focus-visible { outline: 3px solid var(--link); outline-offset: 2px }
code, samp { font: 0.88em ui-monospace, monospace; unicode-bidi: isolate }
code { background: var(--well); border-radius: 4px; padding: 0.1em 0.3em }
samp { font: inherit }
p, ul, ol, dl, dd, h3, h4 { margin: 0 }
ul { padding-inline-start: 1.4em }
ol { padding-inline-start: 1.9em }
h1 { font-size: clamp(1.4rem, 4vw, 2rem); line-height: 1.25; margin: 1.5rem 0 1rem }
h2 { font-size: 1.3rem; margin: 2.5rem 0 0.75rem }
h3, h4 { font-size: 1.05rem }
section > p { margin-bottom: 0.75rem }
main { max-width: 72rem; margin: auto; padding: 0 1rem 4rem }
.quiet { color: var(--quiet); font-size: 0.9rem }

.top { display: flex; flex-wrap: wrap; gap: 0.25rem 1.5rem; align-items: center; background: var(--card);
  border-bottom: 1px solid var(--line); padding: 0.5rem max(1rem, 50% - 35rem) }
.brand { font-size: 1.15rem }
nav { display: flex; flex-wrap: wrap; gap: 0 1rem; flex: auto }
nav a { padding: 0.6rem 0; text-decoration: none; white-space: nowrap }
@media (max-width: 48rem) { .top { display: grid } }

dl { display: grid; gap: 0.35rem }
dl > div { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); gap: 0 0.75rem }
.finding dl > div { grid-template-columns: 5.5rem minmax(0, 1fr) }
dt { color: var(--quiet) }
dd > a { display: inline-block; min-height: 1.5rem }
@media (max-width: 30rem) { dl > div, .finding dl > div { grid-template-columns: minmax(0, 1fr) } }

.badge { display: inline-block; border-radius: 1em; padding: 0.05em 0.65em; font-size: 0.82rem; font-weight: 600 }
.high { background: light-dark(#fde1e1, #57191d); color: light-dark(#96121a, #ffc2c2) }
.medium { background: light-dark(#fdeccb, #4d3508); color: light-dark(#704500, #ffd98a) }
.low { background: light-dark(#dfeafc, #1a3358); color: light-dark(#16458c, #bcd6ff) }
.ok { background: light-dark(#d9f3e1, #143f26); color: light-dark(#115c2e, #a6ebbf) }

.filters { display: grid; gap: 0.6rem; margin-bottom: 1rem }
fieldset, .themes { display: flex; flex-wrap: wrap; gap: 0.4rem; border: 0; margin: 0; padding: 0; min-width: 0 }
legend { color: var(--quiet); font-size: 0.9rem; padding: 0 0 0.25rem }
label { display: flex; gap: 0.4rem; align-items: center; min-height: 2.25rem; padding: 0 0.7rem; cursor: pointer;
  background: var(--card); border: 1px solid var(--line); border-radius: 0.5rem; white-space: nowrap }
label:has(:checked) { border-color: var(--link) }
input { margin: 0; accent-color: var(--link) }

.finding, .strip li, .places > li { background: var(--card); border: 1px solid var(--line); border-radius: 0.6rem }
.finding { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem; padding: 1rem; margin-bottom: 1rem }
.finding > header { display: flex; flex-wrap: wrap; gap: 0.2rem 0.7rem; align-items: baseline }
.split { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; align-items: start }
@media (min-width: 56rem) { .split { grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) } }
.pictures, .facts { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6rem }
figure { margin: 0 }
figcaption { color: var(--quiet); font-size: 0.9rem; padding-top: 0.3rem }
.evidence { display: block; min-height: 3rem; background: var(--well); border: 1px solid var(--line); border-radius: 0.4rem }
.evidence img { display: block; max-width: 100%; max-height: 28rem; margin: auto; object-fit: contain; border-radius: 0.35rem }
summary { cursor: pointer; color: var(--link); padding: 0.3rem 0 }
.buttons { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: center }
[hidden] { display: none !important }
button { min-height: 2.75rem; padding: 0 0.8rem; font: inherit; color: var(--link); cursor: pointer;
  background: var(--card); border: 1px solid var(--line); border-radius: 0.5rem }
textarea { width: 100%; height: 12rem; font: 0.88em ui-monospace, monospace }
.overview { list-style: none; padding: 0; margin-bottom: 1.5rem; border-top: 1px solid var(--line) }
.overview li { display: grid; grid-template-columns: 5.75rem minmax(0, 1fr) minmax(0, 16rem); gap: 0 0.75rem;
  align-items: baseline; justify-items: start; padding: 0.5rem 0; border-bottom: 1px solid var(--line) }
@media (min-width: 48.01rem) { .cases li { grid-template-columns: 5.75rem minmax(0, 1fr) minmax(0, 1fr) } }
.overview .badge { white-space: nowrap }
.overview a { text-decoration: none; min-height: 1.5rem }
@media (max-width: 48rem) { .overview li { grid-template-columns: 5.75rem minmax(0, 1fr) } .overview li > .quiet { grid-column: 2 } }
.group > h3, .group > summary, section > h3 { margin: 1.25rem 0 0.5rem }
summary h3 { display: inline }
.boxed { position: relative }
.boxed img { display: block; width: 100%; height: auto; outline: 1px solid var(--line) }
.boxed i { position: absolute; outline: 3px solid #e1142d; outline-offset: 2px; box-shadow: 0 0 0 2px #fff }

.strip { overflow-x: auto; padding-bottom: 0.75rem }
.strip ol { display: flex; gap: 0.75rem; list-style: none; padding: 0; width: max-content }
.strip li { width: 15rem }
.strip li, .places > li { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 0.3rem; padding: 0.6rem; font-size: 0.92rem }
.thumb img { display: block; width: 100%; aspect-ratio: 8 / 5; object-fit: cover; object-position: top;
  border: 1px solid var(--line); border-radius: 0.35rem }
.page { border-inline-start: 3px solid var(--line); padding: 0 0 1.25rem 0.9rem }
.page h3 { margin-bottom: 0.5rem }
.places { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr)); gap: 0.75rem; list-style: none; padding: 0 }
.places > li:target, .finding:target { outline: 3px solid var(--link) }
`;
