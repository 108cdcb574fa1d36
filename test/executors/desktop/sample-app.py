#!/usr/bin/python3
"""A GTK 3 window with one control for each case. It prints every input that reaches it."""
import os
import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, GLib, Gtk

GLib.set_prgname("sample-app")
window = Gtk.Window(title=sys.argv[1] if len(sys.argv) > 1 else "Sample")
window.connect("destroy", Gtk.main_quit)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6, margin=10)
status = Gtk.Label(label="Ready")
greetings = []


def say(text):
    print(text, flush=True)


def show(text):
    say(text)
    status.set_text(text)


def row(*widgets):
    box = Gtk.Box(spacing=6)
    for widget in widgets:
        box.pack_start(widget, True, True, 0)
    column.add(box)


def button(label, action):
    widget = Gtk.Button(label=label)
    widget.connect("clicked", lambda _: action())
    return widget


def named(name, widget):
    widget.get_accessible().set_name(name)
    return widget


def crash():
    print("ledger is corrupt", file=sys.stderr, flush=True)
    os.abort()


def ask():
    dialog = Gtk.MessageDialog(transient_for=window, modal=True, text="Go on?", buttons=Gtk.ButtonsType.OK_CANCEL)
    dialog.set_title("Question")
    dialog.connect("response", lambda _, answer: (show(f"answer {answer == Gtk.ResponseType.OK}"), dialog.destroy()))
    dialog.show()


def greet():
    greetings.append("hello")
    show(" ".join(greetings))


def open_ledger():
    store = Gtk.ListStore(str)
    for number in range(5000):
        store.append([f"Entry {number}"])
    table = Gtk.TreeView(model=store, headers_visible=False)
    table.append_column(Gtk.TreeViewColumn("Entry", Gtk.CellRendererText(), text=0))
    dialog = Gtk.Dialog(title="Ledger", transient_for=window)
    dialog.get_content_area().add(Gtk.ScrolledWindow(child=table, min_content_height=200))
    dialog.show_all()


def swatch(red, green, blue):
    area = Gtk.Box()
    area.set_size_request(40, 20)
    style = Gtk.CssProvider()
    style.load_from_data(f"box {{ background: rgb({red}, {green}, {blue}); }}".encode())
    area.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
    return area


bar = Gtk.MenuBar()
tools = Gtk.MenuItem(label="Tools", submenu=Gtk.Menu())
sort = Gtk.MenuItem(label="Sort", submenu=Gtk.Menu())
by_name = Gtk.MenuItem(label="By name…")
by_name.connect("activate", lambda _: show("sorted"))
sort.get_submenu().append(by_name)
tools.get_submenu().append(sort)
tools.get_submenu().append(Gtk.MenuItem(label="Merge", sensitive=False))
ledger = Gtk.MenuItem(label="Ledger")
ledger.connect("activate", lambda _: open_ledger())
tools.get_submenu().append(ledger)
bar.append(tools)
column.add(bar)

# It has no name, tooltip or icon name: only a picture.
icon = Gtk.Button()
icon.add(swatch(255, 0, 255))
icon.connect("clicked", lambda _: show("icon pressed"))
off = button("Locked", lambda: show("locked pressed"))
off.set_sensitive(False)
row(button("Greet", greet), icon, button("Idle", lambda: say("idle pressed")), off)

secret = named("Password", Gtk.Entry(visibility=False))
secret.connect("changed", lambda entry: say(f"password {entry.get_text()}"))
row(named("Name", Gtk.Entry()), secret, named("Serial", Gtk.Entry(text="A-1", editable=False)))

size = named("Size", Gtk.ComboBoxText())
for option in ("Small", "Medium", "Large"):
    size.append_text(option)
size.set_active(0)
row(Gtk.CheckButton(label="Notify"), size, named("Volume", Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 10, 1)))

rows = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for number in range(1, 13):
    rows.add(button(f"Row {number}", lambda number=number: show(f"row {number}")))
scroller = Gtk.ScrolledWindow(min_content_height=110)
scroller.add(rows)
row(scroller)

pad = named("Pad", Gtk.EventBox())
pad.add(swatch(0, 128, 128))
pad.connect("button-press-event", lambda _, event: show(f"pad button {event.button}"))
row(pad)
once = button("Once", lambda: once.destroy())
row(button("Ask", ask), once, button("Crash", crash), button("Quit", Gtk.main_quit))
row(status)

window.add_events(Gdk.EventMask.BUTTON_PRESS_MASK)
window.connect("key-press-event", lambda _, event: say(f"key {Gdk.keyval_name(event.keyval)}"))
window.add(column)
window.show_all()
Gtk.main()
