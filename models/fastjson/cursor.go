package fastjson

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/bits"
	"strconv"
)

// A Cursor reads JSON of a known shape in one pass, several times quicker than a decoder. It does not say what is
// wrong with a text, so once it has Failed its results mean nothing, and a decoder must judge.
type Cursor struct {
	Text   []byte
	At     int
	Failed bool
}

// Next passes any white space, and returns the byte after it, or 0 at the end.
func (c *Cursor) Next() byte {
	for ; c.At < len(c.Text); c.At++ {
		if b := c.Text[c.At]; b > ' ' || b != ' ' && b != '\n' && b != '\t' && b != '\r' {
			return b
		}
	}
	return 0
}

// Pass goes past one sign, which must come next.
func (c *Cursor) Pass(sign byte) {
	if c.Next() == sign {
		c.At++
	} else {
		c.Failed = true
	}
}

// Has passes a word such as null, if that comes next.
func (c *Cursor) Has(word string) bool {
	has := c.Next() == word[0] && bytes.HasPrefix(c.Text[c.At:], []byte(word))
	if has {
		c.At += len(word)
	}
	return has
}

// Each calls read for each entry between two brackets.
func (c *Cursor) Each(opening, closing byte, read func()) {
	c.Pass(opening)
	for first := true; !c.Failed && c.Next() != closing; first = false {
		if !first {
			c.Pass(',')
		}
		read()
	}
	c.Pass(closing)
}

// Bool reads true or false.
func (c *Cursor) Bool() bool {
	value := c.Has("true")
	c.Failed = c.Failed || !value && !c.Has("false")
	return value
}

// Quoted reads a string. It leaves escapes, and letters beyond ASCII, to the standard library.
func (c *Cursor) Quoted() []byte {
	c.Pass('"')
	start, plain := c.At, true
	for ; c.At < len(c.Text) && c.Text[c.At] != '"'; c.At++ {
		b := c.Text[c.At]
		if plain = plain && b >= ' ' && b <= '~' && b != '\\'; b == '\\' && c.At+1 < len(c.Text) {
			c.At++
		}
	}
	if c.Pass('"'); c.Failed {
		return nil
	} else if plain {
		return c.Text[start : c.At-1]
	}
	var text string
	c.Failed = json.Unmarshal(c.Text[start-1:c.At], &text) != nil
	return []byte(text)
}

// mostDigits fit in a uint64.
const mostDigits = 19

var tens = func() (powers [mostDigits]uint64) {
	for k := range powers {
		powers[k] = uint64(math.Pow10(k))
	}
	return powers
}()

// Number reads a finite number, and rounds it as strconv does.
func (c *Cursor) Number() float64 {
	var sign int
	if c.Next() == '-' {
		sign = 1
	}
	text, start, places := c.Text, c.At, 0
	whole, end := readDigits(text, start+sign, 0)
	count := end - start - sign
	valid := count == 1 || count > 1 && text[start+sign] != '0'
	if point := end; end < len(text) && text[end] == '.' {
		whole, end = readManyDigits(text, end+1, whole)
		places = end - point - 1
		valid = valid && places > 0
	}
	scaled := end < len(text) && (text[end] == 'e' || text[end] == 'E')
	if scaled {
		end = len(text) - len(bytes.TrimLeft(text[end:], "eE+-0123456789"))
	}
	if c.At = end; valid && !scaled && count+places <= mostDigits {
		return math.Float64frombits(math.Float64bits(quotient(whole, tens[places])) | uint64(sign)<<63)
	}
	value, err := strconv.ParseFloat(string(text[start:end]), 64)
	c.Failed = c.Failed || !valid || err != nil
	return value
}

// readDigits appends the digits from a place on to a whole number, and returns where they end.
func readDigits(text []byte, at int, whole uint64) (_ uint64, end int) {
	for ; at < len(text) && text[at]-'0' < 10; at++ {
		whole = whole*10 + uint64(text[at]-'0')
	}
	return whole, at
}

// readManyDigits does so eight at a time.
func readManyDigits(text []byte, at int, whole uint64) (_ uint64, end int) {
	const each = 0x0101010101010101
	for ; at+8 <= len(text); at += 8 {
		digits := binary.LittleEndian.Uint64(text[at:]) - '0'*each
		count := bits.TrailingZeros64((digits|(digits+(0x80-10)*each))&(0x80*each)) / 8
		// Neighbours are joined into pairs, fours and then all eight.
		digits <<= uint(64 - 8*count)
		digits = (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
		digits = (digits*100 + digits>>16) & 0x0000ffff0000ffff
		if whole = whole*tens[count] + uint64(uint32(digits*10000+digits>>32)); count < 8 {
			return whole, at + count
		}
	}
	return readDigits(text, at, whole)
}

// quotient rounds a/b only once: it divides to over 60 bits, and sets the last if there is any remainder.
func quotient(a, b uint64) float64 {
	aShift, bShift := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a <<= uint(aShift)
	q, remainder := bits.Div64(a>>2, a<<62, b<<uint(bShift))
	return float64(int64(q|min(remainder, 1))) * math.Float64frombits(uint64(1023-62+bShift-aShift)<<52)
}
