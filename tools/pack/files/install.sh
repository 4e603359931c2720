#!/bin/sh
# Puts AckAck into this user's menu of applications, and its program into ~/.local/bin.
# With --remove it takes both away again. Settings and records stay.
set -eu
here=$(dirname "$0")
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/bin/ackack
entry=$data/applications/ackack.desktop
icon=$data/icons/hicolor/256x256/apps/ackack.png

case $* in
"")
	install -D -m 755 "$here/ackack" "$program"
	install -D -m 644 "$here/ackack.png" "$icon"
	mkdir -p "$data/applications"
	# A menu may not search ~/.local/bin, so the entry names the whole path, escaped as its format asks.
	quoted=$(printf '%s\n' "$program" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
	{
		grep -v '^Exec=' "$here/ackack.desktop"
		printf 'Exec="%s" %%f\n' "$quoted"
	} >"$entry"
	echo "AckAck is in your menu, and at $program"
	;;
--remove)
	rm -f "$program" "$entry" "$icon"
	echo "AckAck is removed. Your settings and records are still there."
	;;
*)
	echo "usage: $0 [--remove]" >&2
	exit 2
	;;
esac
