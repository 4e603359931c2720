// Package online hosts and joins network matches, for the window and for bots.
//
// A [Session] ties the passive lobby to the real network: it links its peer to
// the others, carries the lobby's packets, and at the start hands those links
// to the match. From then on the host is nobody special.
//
// Each seat has a key, made on entering the lobby. Both ends of a link begin by
// proving theirs, so a link speaks for one seat whoever introduced the two. The
// key is kept in a ticket, with which a restarted game gets its seat back. While
// a match runs, a session keeps making links to the members that it does not
// hear; what their silence means for the match is not decided here.
//
// A session has one goroutine, whose loop is in peer.go. It routes each event to one of
// these parts, which keep their own state and share only what is in node.go:
//
//	linkSet       the WebRTC links, and the signalling connections that set them up
//	endpoint      where others call this peer: its HTTP port, or its place in a server's room
//	upkeep        heartbeats, and closing what is of no more use
//	entry         keeps a link to whoever lets this peer in
//	admission     passwords and bans, before a call is answered and on the link
//	participant   follows the lobby, as its lobbyHost or as a lobbyGuest
//	setupClient   fetches the set-up of a running match, from a setupServer
//	membership    gives each link its seat, or a place among the spectators
//	reconnector   makes new links to members who are not heard
//	runningMatch  the match itself, which only match.go touches
package online
