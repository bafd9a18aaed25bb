// A list's export takes the search and the dates as they are typed, applied or not.

const link = document.getElementById("export");

document.addEventListener("input", ({ target }) => {
  if (!target.matches("#searchbar, .date-range input")) return;
  const address = new URL(link.href);
  address.searchParams.set(target.name, target.value);
  link.href = address;
});
