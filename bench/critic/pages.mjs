// The 80 pages of the critic's benchmark. They are dealt to the two halves in turn, so no page is in both.
const paths = (prefix, list, suffix = "") => list.split(/\s+/).map((path) => `${prefix}${path}${suffix}`);

/** Pages with a chart whose labels are words. */
export const CHARTS = {
  adminlte: paths("/", "index index2 index3 pages/charts/chartjs", ".html"),
  material: ["/pages/dashboard.html"],
};

export const PAGES = {
  adminlte: [
    ...CHARTS.adminlte,
    ...paths(
      "/pages/",
      `tables/data tables/jsgrid calendar UI/timeline mailbox/mailbox mailbox/read-mail mailbox/compose examples/projects
       examples/login examples/register-v2 examples/404 examples/500 examples/project-add examples/project-edit
       examples/contact-us examples/contacts examples/invoice forms/validation forms/general forms/advanced
       examples/forgot-password examples/recover-password-v2 UI/ribbons UI/sliders`,
      ".html",
    ),
  ],
  material: [...CHARTS.material, ...paths("/pages/", "billing tables profile sign-in sign-up", ".html")],
  dokuwiki: paths(
    "/doku.php?id=",
    `start wiki:welcome start&do=index start&do=recent start&do=edit start&do=media&ns=wiki start&do=search&q=wiki
     start&do=revisions`,
  ),
  gitea: [
    ...paths("/", "issues milestones explore/repos explore/users maintainer keepers repo/create org/create"),
    ...paths("/user/settings", "? /account /appearance /security /applications /keys"),
    ...paths(
      "/maintainer/lighthouse",
      `? /issues /issues/1 /issues/new /pulls /pulls/3 /pulls/3/files /labels /milestones /milestones/new /releases
       /releases/new /wiki /branches /commits/branch/main /activity /settings/branches /settings/collaboration`,
    ),
    ...paths("/-/admin/", "users repos orgs emails"),
    ...paths("/org/keepers/", "teams members"),
  ].map((path) => path.replace(/\?$/, "")),
};
