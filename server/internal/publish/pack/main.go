// Pack builds the engine into the folder that a release embeds. .ci/release runs it.
package main

import (
	"context"
	"log"
	"os"

	"marginalia/server/internal/publish"
)

func main() {
	engine, err := publish.FindEngine(context.Background(), os.Stderr)
	if err == nil {
		_, err = engine.Files().Write(os.Args[1])
	}
	if err != nil {
		log.Fatal(err)
	}
}
