package store

import (
	"fmt"
	"io/fs"
	"syscall/js"
)

// Dir returns "": a browser has no folders.
func (s *Store) Dir() (string, error) { return "", nil }

// storage calls a method of localStorage for the item of a name. Browsers throw when storage is refused or full.
func storage(method, name string, values ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser refuses storage: %v", thrown)
		}
	}()
	// Even looking the object up can throw, and only a call turns that into a panic.
	local := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	return local.Call(method, append([]any{"ackack/" + name}, values...)...), nil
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

// setAside moves an item to a name that is free, and returns that.
func (s *Store) setAside(name string) (string, error) {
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
	return asideName(name, n) + " in the browser's storage", err
}
