type Child = Node | string | false | undefined;

/** Every element of the panel is made here. A string always becomes a text node, so no text can turn into markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function button(className: string, label: string, onPress: () => void): HTMLButtonElement {
  const made = element("button", className, label);
  made.type = "button";
  // By the second click of a double click, another button may stand in this one's place.
  made.addEventListener("click", (event) => event.detail < 2 && onPress());
  return made;
}

export function list(className: string, texts: string[]): HTMLElement | false {
  return texts.length > 0 && element("ul", className, ...texts.map((text) => element("li", "", text)));
}
