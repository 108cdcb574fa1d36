#!/usr/bin/python3
"""A GTK 3 guest list. It asks for a name, and takes anything for an email address."""
import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk

GLib.set_prgname("sample-app")
window = Gtk.Window(title="Guests", default_width=420, default_height=320)
window.connect("destroy", Gtk.main_quit)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6, margin=10)
name, email, status, guests = Gtk.Entry(), Gtk.Entry(), Gtk.Label(label="Ready"), Gtk.ListBox()
name.get_accessible().set_name("Name")
email.get_accessible().set_name("Email")


def add(_):
    if not name.get_text().strip():
        return status.set_text("Please enter a name")
    guests.add(Gtk.Label(label=f"{name.get_text()}, {email.get_text()}"))
    guests.show_all()
    name.set_text("")
    email.set_text("")
    status.set_text("Guest added")


button = Gtk.Button(label="Add guest")
button.connect("clicked", add)
for widget in (name, email, button, status, guests):
    column.add(widget)
window.add(column)
window.show_all()
Gtk.main()
