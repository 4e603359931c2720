package store

import (
	"fmt"
	"io/fs"
	"strings"
	"syscall/js"

	"github.com/ackack-rts/ackack/sim/msg"
)

// Dir returns "": a browser has no folders.
func (s *Store) Dir() (string, error) { return "", nil }

const itemPrefix = "ackack/"

// storage calls a method of localStorage for the item of a name.
func storage(method, name string, values ...any) (js.Value, error) {
	return callStorage(method, append([]any{itemPrefix + name}, values...)...)
}

// callStorage turns into an error what browsers throw when storage is refused or full.
func callStorage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = msg.Error("store.storage_refused", msg.Text("Exception", fmt.Sprint(thrown)))
		}
	}()
	// Even looking the object up can throw, and only a call turns that into a panic.
	local := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	return local.Call(method, args...), nil
}

func (s *Store) read(name string, limit int64) ([]byte, error) {
	item, err := storage("getItem", name)
	if err != nil {
		return nil, err
	}
	if item.IsNull() {
		return nil, fs.ErrNotExist
	}
	data := []byte(item.String())
	return data[:min(int64(len(data)), limit)], nil
}

func (s *Store) write(name string, data []byte) error {
	_, err := storage("setItem", name, string(data))
	return err
}

// lock has nothing to do: a save never waits, and a player works in one tab at a time.
func (s *Store) lock() (unlock func()) { return func() {} }

// describe returns what a player calls an item.
func (s *Store) describe(name string) msg.Message {
	return msg.New("store.item", msg.Text("Name", name))
}

// setAside moves an item to a name that is free, and returns that.
func (s *Store) setAside(name string) (msg.Message, error) {
	n := 1
	for ; ; n++ {
		if _, err := s.read(asideName(name, n), 0); err != nil {
			break
		}
	}
	item, err := storage("getItem", name)
	if err == nil {
		_, err = storage("setItem", asideName(name, n), item)
	}
	if err == nil {
		_, err = storage("removeItem", name)
	}
	return s.describe(asideName(name, n)), err
}

func (s *Store) remove(name string) error {
	_, err := storage("removeItem", name)
	return err
}

// names lists the game's items whose names begin with a folder and its slash, as far as they can be read.
func (s *Store) names(folder string) (names []string) {
	for i := 0; ; i++ {
		key, err := callStorage("key", i)
		if err != nil || key.IsNull() {
			return names
		}
		if name, ours := strings.CutPrefix(key.String(), itemPrefix+folder); ours {
			names = append(names, name)
		}
	}
}
