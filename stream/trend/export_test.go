package trend

// CountWith lets a benchmark leave recognition out.
var CountWith = (*Engine).count
