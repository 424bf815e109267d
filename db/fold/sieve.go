package fold

// Sieve is a 512-bit digest of the characters in folded text, and of the pairs that they form.
// Text can contain a word only if its sieve has every bit of the word's, so a few comparisons
// of integers spare most rows their LIKE. It never hides a match.
//
// Sieves are stored: changing how they are made needs a migration.
type Sieve [8]int64

// SieveColumns are the columns that store a Sieve.
const SieveColumns = "sieve0, sieve1, sieve2, sieve3, sieve4, sieve5, sieve6, sieve7"

// SieveOf digests folded texts.
func SieveOf(folded ...string) (sieve Sieve) {
	for _, text := range folded {
		var previous rune
		for _, r := range text {
			// A kana or a letter is in nearly every text, and says something only in a pair.
			if r >= firstKanji {
				sieve.set(uint64(r))
			}
			if previous != 0 && (r >= firstKanji) == (previous >= firstKanji) {
				sieve.set(uint64(previous)<<21 | uint64(r))
			}
			previous = r
		}
	}
	return sieve
}

// Narrowed is the sieve in one number, which is still of use for a text as short as a title.
func (s Sieve) Narrowed() (bits int64) {
	for _, part := range s {
		bits |= part
	}
	return bits
}

const firstKanji = 0x3400

// set turns on a feature's bit, which the top nine bits of a multiplicative hash choose among the 512.
func (s *Sieve) set(feature uint64) {
	bit := feature * 0x9E3779B97F4A7C15 >> (64 - 9)
	s[bit/64] |= 1 << (bit % 64)
}
