// Package lessontest holds the tests of static/lessons: what each lesson says must be what its cells show.
//
// A lesson's test quotes its text, with # where a number stands, beside the value that the cell gives.
// It fails if the words change, if the number is wrong, if a number is left unquoted, or if a task is left unsolved.
package lessontest
