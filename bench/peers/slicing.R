# praznik's side of peer.ts. Each table is made into factors once, outside the timing.
library(praznik)

read_table <- function(folder, name) {
  path <- file.path(folder, paste0(name, ".f64"))
  values <- readBin(path, "double", file.size(path) / 8)
  matrix(values[-(1:2)], values[1], values[2], byrow = TRUE)
}

input <- file("stdin", "r")
loaded <- ""
while (length(line <- readLines(input, 1)) > 0) {
  job <- sub(" .*", "", line)
  folder <- sub("^\\S+ ", "", line)
  if (folder != loaded) {
    X <- as.data.frame(lapply(as.data.frame(read_table(folder, "states")), factor))
    y <- factor(read_table(folder, "y"))
    loaded <- folder
  }
  # Any job but "matrix" is a selector and a count, such as "JMI:50".
  if (job != "matrix") {
    select <- get(sub(":.*", "", job))
    count <- as.integer(sub(".*:", "", job))
  }
  invisible(gc())
  start <- Sys.time()
  result <- if (job == "matrix") miMatrix(X, zeroDiag = FALSE, threads = 1) else select(X, y, k = count, threads = 1)
  milliseconds <- 1000 * as.numeric(Sys.time() - start, units = "secs")
  nats <- if (job == "matrix") result[, seq(1, ncol(X), 97)] else result$score
  picks <- if (job == "matrix") NULL else result$selection - 1
  writeBin(as.vector(c(nats / log(2), picks)), file.path(folder, "answer.f64"))
  cat(milliseconds, "\n")
  flush(stdout())
}
