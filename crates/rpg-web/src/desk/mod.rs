//! What an author asks of a dungeon or an encounter that is being written.

mod form;
mod form_edit;
mod health;
mod odds;
mod reading;
mod tune;
