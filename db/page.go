package db

import "slices"

// Page is one numbered page of a list.
type Page struct {
	Number int // from 1
	Size   int
	Total  int
	More   bool // counting stopped at Total, and the list goes on
}

// maxPage keeps an offset from overflowing.
const maxPage = 1_000_000

// PageOf is the page with that number, or the first where the number makes no sense.
func PageOf(number, size int) Page { return Page{Number: min(max(number, 1), maxPage), Size: size} }

// Offset is how many rows come before the page.
func (p Page) Offset() int { return (p.Number - 1) * p.Size }

// Last is the number of the last page known to exist.
func (p Page) Last() int { return max(1, (p.Total+p.Size-1)/p.Size) }

// Counted is the page in a list of that length. A page past the end becomes the last.
func (p Page) Counted(total int) Page {
	p.Total = total
	p.Number = min(p.Number, p.Last())
	return p
}

// List is rows in an order, as a FROM and WHERE.
type List struct {
	ID    string // the column that is read
	Order Order
	// Head is the rows on the index that gives the first or the last of them soonest, and Whole the same rows on
	// the one that reads all of them soonest.
	Head, Whole Clause
	// Total, if set, is a query that counts the rows without reading all of them.
	Total Clause
}

func (l List) count(c Conn) (int, error) {
	if l.Total.SQL != "" {
		return One[int](c, l.Total.SQL, l.Total.Args...)
	}
	return One[int](c, "SELECT count(*) "+l.Whole.SQL, l.Whole.Args...)
}

// shallow is the greatest offset at which a page is read by skipping rows from the head of its list.
const shallow = 1_000

// ReadPage gives the IDs on a page. Near the head it counts no more than ahead rows past the page,
// so that the cost does not grow with the list. Further in it counts them all, and reads from the nearer end.
func ReadPage[ID ~int64](c Conn, list List, p Page, ahead int) ([]ID, Page, error) {
	read := func(from Clause, order Order, limit, offset int) ([]ID, error) {
		query := from.Then(order.SQL()+Limit+" OFFSET ?", limit, offset)
		return All[ID](c, "SELECT "+list.ID+" "+query.SQL, query.Args...)
	}
	if p.Offset() <= shallow {
		ids, err := read(list.Head, list.Order, p.Size+ahead+1, p.Offset())
		pastTheEnd := err == nil && len(ids) == 0 && p.Number != 1
		if !pastTheEnd {
			ids, p.More = Trim(ids, p.Size+ahead)
			p.Total = p.Offset() + len(ids)
			return ids[:min(len(ids), p.Size)], p, err
		}
	}
	total, err := list.count(c)
	if err != nil {
		return nil, p, err
	}
	p = p.Counted(total)
	if left := total - p.Offset(); left < p.Offset() {
		from := list.Whole
		if left <= shallow {
			from = list.Head
		}
		ids, err := read(from, list.Order.mirrored(), min(left, p.Size), max(0, left-p.Size))
		slices.Reverse(ids)
		return ids, p, err
	}
	ids, err := read(list.Whole, list.Order, p.Size, p.Offset())
	return ids, p, err
}

// InOrder selects aggregates that gather the rows of an ordered query with a LIMIT. SQLite feeds
// them in that order, which a test of the feed's pages would show if it ever ceased to.
func InOrder(aggregates, query string) string {
	return "SELECT " + aggregates + " FROM (" + query + ")"
}

// Slice is the page's part of a whole list that has been Counted.
func Slice[T any](p Page, list []T) []T { return list[p.Offset():min(len(list), p.Offset()+p.Size)] }

// Trim cuts a keyset page, read with one row to spare, to its size and reports whether more follow.
func Trim[T any](rows []T, size int) (page []T, more bool) {
	return rows[:min(len(rows), size)], len(rows) > size
}
