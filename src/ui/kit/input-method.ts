const INPUT_METHOD_KEY_CODE = 229;

/** Safari ends a composition before the key that ends it, so there only the key's code tells. */
export function belongsToInputMethod(event: Pick<KeyboardEvent, 'isComposing' | 'keyCode'>): boolean {
  return event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE;
}
