// Package classroom draws what a live class adds to a page: the bars, and the boards of results.
package classroom
