//! What an author asks of a dungeon or an encounter that is being written.

mod form;
mod form_edit;
mod habits;
mod odds;
mod places;
mod reading;
mod sourcebook;
mod tune;
