import '@fontsource-variable/instrument-sans/wdth.css';
import './styles/base.css';
import './styles/layout.css';
import { render } from 'preact';
import { followAddress } from './address.ts';
import { App } from './app.tsx';
import { followPicture } from './inputs/intake.ts';
import { keepFocus } from './keep-focus.ts';
import { storeWhenIdle } from './offline/store.ts';
import { followSettings } from './recipe.ts';

followAddress();
followPicture();
followSettings();
document.body.replaceChildren();
render(<App />, document.body);
keepFocus();
if (import.meta.env.PROD && 'serviceWorker' in navigator) storeWhenIdle();
