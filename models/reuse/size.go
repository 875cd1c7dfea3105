package reuse

import "reflect"

// overhead stands for a result's place in the store, and for what its functions hold, which cannot be seen.
const overhead = 16 << 10

// sizeOf estimates the bytes that a value keeps in memory.
func sizeOf(value any) int { return overhead + seen{}.beyond(reflect.ValueOf(&value).Elem()) }

// seen holds what has been counted, by its address. A struct shares that with its first field, so the size tells
// them apart.
type seen map[[2]uintptr]bool

func (s seen) first(v reflect.Value, size int) bool {
	at := [2]uintptr{v.Pointer(), uintptr(size)}
	known := s[at]
	s[at] = true
	return !known
}

// beyond counts what a value points to.
func (s seen) beyond(v reflect.Value) (size int) {
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Interface:
		if !v.IsNil() {
			return int(v.Elem().Type().Size()) + s.beyond(v.Elem())
		}
	case reflect.Pointer:
		if own := int(v.Type().Elem().Size()); !v.IsNil() && s.first(v, own) {
			return own + s.beyond(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			size += s.beyond(v.Field(i))
		}
	case reflect.Array:
		return s.elements(v)
	case reflect.Slice:
		// Rows cut from one array each have all the rest as their capacity, so only the length counts.
		if own := v.Len() * int(v.Type().Elem().Size()); own > 0 && s.first(v, own) {
			return own + s.elements(v)
		}
	case reflect.Map:
		if v.Len() > 0 && s.first(v, 0) {
			size = 2 * v.Len() * int(v.Type().Key().Size()+v.Type().Elem().Size())
			for entries := v.MapRange(); entries.Next(); {
				size += s.beyond(entries.Key()) + s.beyond(entries.Value())
			}
		}
	}
	return size
}

func (s seen) elements(v reflect.Value) (size int) {
	if v.Type().Elem().Kind() <= reflect.Complex128 { // numbers point to nothing
		return 0
	}
	for i := range v.Len() {
		size += s.beyond(v.Index(i))
	}
	return size
}
