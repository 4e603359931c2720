package online

import (
	"slices"
	"time"
)

const (
	sweepEvery = 250 * time.Millisecond
	// A heartbeat is a packet of one byte: the seats that its sender hears.
	heartbeatSize  = 1
	heartbeatEvery = 500 * time.Millisecond
	// spectatorTimeout is how long a silent spectator keeps its place.
	spectatorTimeout = 30 * time.Second
	// maxLinksPerPeer allows for both ends calling at once, twice.
	maxLinksPerPeer = 4
)

// upkeep sends heartbeats, and closes the links and signalling connections that are of no more use.
type upkeep struct {
	*node
	sweptAt, beatAt time.Time
	lastBeat        byte
}

// sweep has heartbeats go to those in the match, or with inLobby to all who have said hello.
func (u *upkeep) sweep(now time.Time, inLobby bool) {
	asleep := now.Sub(u.sweptAt) - sweepEvery
	u.sweptAt = now
	for _, l := range u.links.list {
		if asleep > silentAfter/2 { // the silence was this peer's own
			l.heard = l.heard.Add(min(asleep, max(0, now.Sub(l.heard))))
			l.movedAt = l.movedAt.Add(min(asleep, max(0, now.Sub(l.movedAt))))
		}
		if stage := u.links.mesh.State(l.id); stage > l.stage {
			l.stage = stage
			l.advance(now)
		}
	}
	u.prune(now)
	u.beat(now, inLobby)
}

// beat goes at every sweep in a lobby, where little else shows that a link works.
func (u *upkeep) beat(now time.Time, inLobby bool) {
	beat := byte(u.links.present(now))
	if u.game.started && beat == u.lastBeat && now.Sub(u.beatAt) < heartbeatEvery {
		return
	}
	u.lastBeat, u.beatAt = beat, now
	for _, l := range u.links.list {
		l.relayed = 0
		if l.seated || inLobby && l.remote != nil && !l.closing() {
			u.links.mesh.SendPacket(l.id, []byte{beat})
		}
	}
}

func (u *upkeep) prune(now time.Time) {
	u.links.hangUpAll(func(l *link) bool { return u.useless(l, now) })
	for _, conn := range slices.Clone(u.links.conns) {
		// In a lobby, the connection of a link that works tells the host when this program ends.
		needed := u.links.find(func(l *link) bool { return l.route.conn == conn && !l.seated }) != nil
		lastToServer := !u.game.started && u.endpoint.inRoom() && len(u.links.conns) == 1
		if !needed && !lastToServer && conn != u.endpoint.conn() {
			u.links.detach(conn)
		}
	}
}

func (u *upkeep) useless(l *link, now time.Time) bool {
	switch {
	case l.closing():
		return now.After(l.closeAt)
	case !l.seated && (u.game.started || !l.confirmed):
		return l.timedOut(now)
	}
	samePeer := func(other *link) bool { return other.seated == l.seated && other.leadsTo(l.remote.key) }
	if u.links.best(samePeer) == l {
		return l.toSpectator() && now.Sub(l.heard) > spectatorTimeout
	}
	return !l.fresh(now) || slices.Index(u.links.all(samePeer), l) >= maxLinksPerPeer
}
