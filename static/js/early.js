// Runs before the first paint, so that neither the wrong theme nor the wrong notebook flashes by.
{
  const root = document.documentElement;
  let resuming = location.hash.startsWith('#notebook=') || new URLSearchParams(location.search).has('n');
  try {
    root.style.colorScheme = localStorage.getItem('marginalia.theme') ?? '';
    resuming ||= localStorage.getItem('marginalia.last') !== null;
  } catch {
    // Blocked storage is reported when the first edit cannot be saved.
  }
  root.classList.toggle('resuming', resuming);
}
