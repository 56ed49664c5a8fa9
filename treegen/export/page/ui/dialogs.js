// What all the dialogs have in common.

export function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    for (const button of dialog.querySelectorAll("[data-closes]")) {
      button.onclick = () => dialog.close();
    }
    // The dialog's content fills it, so only its backdrop is pressed directly.
    let wasPressedOutside = false;
    dialog.onpointerdown = (event) => {
      wasPressedOutside = event.target === dialog;
    };
    dialog.onclick = (event) => {
      if (event.target === dialog && wasPressedOutside) dialog.close();
    };
  }
}

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}
