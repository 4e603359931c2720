// Package online hosts and joins network matches, for the window and for bots.
//
// A [Session] ties the passive lobby to the real network: it links its peer to
// the others, carries the lobby's packets, and at the start hands those links
// to a [realtime.Runner]. From then on the host is nobody special.
//
// Each seat has a key, made on entering the lobby. Both ends of a link begin by
// proving theirs, so a link speaks for one seat whoever introduced the two. The
// key is kept in a ticket, with which a restarted game gets its seat back. While
// a match runs, a session keeps making links to the members that it does not
// hear; what their silence means for the match is not decided here.
//
// # Words
//
//	line   one WebRTC link, and what is known of its far end
//	hub    passes on the signals that set a line up
//	door   where a peer's own hub is: its HTTP port on a LAN, or its place in a venue
//	venue  a room on a server, which keeps the hubs of peers that cannot be dialled
//	lead   an address at which a game may be found
//
// # The files
//
// A session has one goroutine, whose state is a peer. Its life, in order:
//
//	host.go, arrive.go  open a lobby, or follow the leads into a game
//	approach.go         keep a line to the way in
//	attempts.go         when to try for another line
//	peer.go             the loop, and what each event goes to
//	challenge.go        the password, before a call is answered
//	greet.go, admit.go  who is at the far end of a line, and whether it may come in
//	gather.go, edit.go  the lobby
//	introduce.go        the lines between its guests
//	invitation.go       the set-up, for one who comes later
//	spectators.go       those without a seat
//	start.go, seat.go   the match begins, and each line is given its seat
//	link.go             the match's datagrams, on and off the lines
//	mend.go             new lines, to those who are not heard
//	rematch.go          back to the lobby
package online
