// Runs before the first paint, so that neither the wrong theme nor the wrong notebook flashes by.
// It keeps to ES2015, so that a browser too old for the rest can still be told so.
{
  const root = document.documentElement;
  // This method came with exactly the oldest versions that are supported.
  const supported = 'toSpliced' in Array.prototype;
  if (!supported) {
    document.addEventListener('DOMContentLoaded', () => {
      const notice = document.createElement('p');
      notice.id = 'old-browser';
      notice.className = 'notice';
      notice.setAttribute('role', 'alert');
      notice.textContent = 'This browser is too old for Marginalia, so parts of the page may not work. ' +
        'It needs Safari 16 (iOS 16), Chrome 110 or Firefox 115, or newer.';
      document.body.insertBefore(notice, document.body.firstChild);
    });
  }
  let resuming = /^#notebook=/.test(location.hash) || /[?&]n=/.test(location.search);
  try {
    root.style.colorScheme = localStorage.getItem('marginalia.theme') || '';
    resuming = resuming || localStorage.getItem('marginalia.last') !== null;
  } catch (blocked) { // eslint-disable-line no-unused-vars
    // Blocked storage is reported when the first edit cannot be saved.
  }
  root.classList.toggle('resuming', supported && resuming);
}
