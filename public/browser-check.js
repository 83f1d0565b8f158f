// Apart from the app and in old syntax, because a browser that fails here may not even parse the app.
(() => {
  const NEEDS = {
    'a list of its databases': () => indexedDB.databases,
    'Web Locks': () => navigator.locks,
    'Web Crypto': () => crypto.subtle,
    'compression streams': () => CompressionStream,
    'broadcast channels': () => BroadcastChannel,
    'JavaScript of 2023': () => [].toSorted && RegExp(['(?<', '=a)b'].join('')),
  };

  function isMissing(name) {
    try {
      return !NEEDS[name]();
    } catch (_error) {
      return true;
    }
  }

  function isLocale(tag) {
    try {
      return Intl.getCanonicalLocales(tag).length > 0;
    } catch (_error) {
      return false;
    }
  }

  function element(tag, text) {
    return Object.assign(document.createElement(tag), { textContent: text });
  }

  // On Linux a browser can report the system's "C" or "en-US@posix", on which every date format throws.
  if (!navigator.languages.concat(navigator.language).every(isLocale)) {
    const valid = navigator.languages.filter(isLocale);
    const languages = valid.length > 0 ? valid : ['en'];
    Object.defineProperties(navigator, {
      languages: { value: languages },
      language: { value: languages[0] },
    });
  }

  const missing = Object.keys(NEEDS).filter(isMissing);
  if (missing.length === 0) return;
  const advice = window.isSecureContext
    ? `This browser lacks ${missing.join(', ')}. Whenabouts needs Chrome or Edge 111, Firefox 126 or Safari 16.4, or later.`
    : 'Browsers keep a diary safely only at a secure address. Open it over HTTPS, or at localhost.';
  const notice = document.createElement('main');
  notice.style.cssText = 'max-width: 36em; margin: 15vh auto; padding: 0 1.5em; display: grid; gap: 1em';
  notice.append(
    element('h1', 'Whenabouts cannot run here'),
    element('p', advice),
    element('p', 'Nothing that is stored in this browser has been changed.'),
  );
  // Without its root, the app does not start.
  document.getElementById('root').replaceWith(notice);
})();
