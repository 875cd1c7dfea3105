package publish

import (
	"errors"
	"io/fs"
)

// Engine is server/internal/engine as gzipped WebAssembly, with and without its heavy parts.
type Engine struct {
	Light, Whole []byte
	// Glue is wasm_exec.js, from the Go that built them.
	Glue []byte
	// Licences holds the licence texts of all that they are built from.
	Licences []byte
}

// The names of an engine's files.
const (
	lightFile   = "light.wasm.gz"
	wholeFile   = "whole.wasm.gz"
	glueFile    = "wasm_exec.js"
	licenceFile = "licences.txt"
)

// Files returns the engine by the names that ReadEngine takes.
func (e Engine) Files() Files {
	return Files{lightFile: e.Light, wholeFile: e.Whole, glueFile: e.Glue, licenceFile: e.Licences}
}

// ReadEngine reads an engine that was built earlier.
func ReadEngine(folder fs.FS) (Engine, error) {
	light, err1 := fs.ReadFile(folder, lightFile)
	whole, err2 := fs.ReadFile(folder, wholeFile)
	glue, err3 := fs.ReadFile(folder, glueFile)
	licences, err4 := fs.ReadFile(folder, licenceFile)
	return Engine{light, whole, glue, licences}, errors.Join(err1, err2, err3, err4)
}
