// Package formpage is the builder of forms. Its list of questions also serves on its own.
package formpage
