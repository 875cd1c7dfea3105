// Package modeltest takes every model, and one that only its tests register, through every tab and export.
package modeltest
