//! The store in IndexedDB. The browser answers only between events, so a job must wait for it frame by frame.

use std::task::Poll;

use super::{Change, Commit, Contents, Guard};
use crate::platform::page;

#[derive(Clone)]
pub struct Store;

/// What the page answers to a request. There is nothing if its guard did not hold.
async fn answer_to(request: u32) -> anyhow::Result<Option<Contents>> {
    std::future::poll_fn(|_| match page::is_answered(request) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
    let files = page::take_answer(request).map_err(page::failure)?;
    let named = |file: page::StoredFile| (file.name(), file.content());
    Ok(files.map(|files| files.into_iter().map(named).collect()))
}

impl Store {
    /// Those of these files that exist, as one commit left them.
    pub async fn read(&self, names: Vec<String>) -> anyhow::Result<Contents> {
        Ok(answer_to(page::read_files(names))
            .await?
            .unwrap_or_default())
    }

    pub async fn read_folder(&self, folder: &str) -> anyhow::Result<Contents> {
        Ok(answer_to(page::read_folder(folder))
            .await?
            .unwrap_or_default())
    }

    /// Makes all the changes, or none.
    pub async fn commit(
        &self,
        guard: Option<Guard>,
        changes: Vec<Change>,
    ) -> anyhow::Result<Commit> {
        for Change { name, bytes } in changes {
            page::add_change(&name, bytes);
        }
        let (name, bytes) = guard.map(|guard| (guard.name, guard.bytes)).unzip();
        Ok(
            match answer_to(page::commit_changes(name, bytes.flatten())).await? {
                Some(_) => Commit::Made,
                None => Commit::Overtaken,
            },
        )
    }
}
