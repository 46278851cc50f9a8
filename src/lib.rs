mod sim;
#[cfg(test)]
mod testing;
