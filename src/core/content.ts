/** What a screen says outside its menus, header and footer, without numbers. It tells the screen from others. */
export interface Content {
  headings: string[];
  /** The texts of lists, tables and other repeated elements. They change with the data. */
  items: string[];
  links: string[];
  /** All other texts, and the names of controls. */
  texts: string[];
  /** It has a login form. */
  login?: boolean;
}
