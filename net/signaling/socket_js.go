package signaling

import "github.com/coder/websocket"

func dialOptions() *websocket.DialOptions { return nil }

func strangeAnswer(error) failure { return failure{kind: untold} }
