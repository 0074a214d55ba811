function b(l,t,s,e={}){let i=document.createElement(l);t&&(i.className=`bayes-${t}`);for(let[o,a]of Object.entries(e))i.setAttribute(o,a);return s?.append(i),i}function z(l,t){l.textContent!==t&&(t&&l.firstChild?l.firstChild.nodeValue=t:l.textContent=t)}var G=new WeakMap;function A(l,t,s){let e=JSON.stringify(t);G.get(l)!==e&&(G.set(l,e),l.replaceChildren(),s())}var C=l=>`var(--bayes-${l})`;function K(l){let t="http://www.w3.org/2000/svg",s=document.createElementNS(t,"svg");return s.setAttribute("viewBox","-1.6 -1.6 3.2 3.2"),s.setAttribute("aria-hidden","true"),s.appendChild(document.createElementNS(t,"polygon")).setAttribute("points",l.map(([i,o])=>`${i},${-o}`).join(" ")),s}async function J(l){let t=new DecompressionStream("deflate"),s=t.writable.getWriter();s.write(l),s.close();let e=[],i=t.readable.getReader();for(let p=await i.read();!p.done;p=await i.read())e.push(p.value);let o=new Uint8Array(e.reduce((p,d)=>p+d.length,0)),a=0;for(let p of e)o.set(p,a),a+=p.length;let{buffer:h}=o,r=4+new DataView(h).getUint32(0,!0),c=new TextDecoder().decode(new Uint8Array(h,4,r-4));return JSON.parse(c,(p,d)=>{if(!d?.array)return d;let f=h.slice(r+d.from,r+d.to),u=d.array==="int16"?new Int16Array(f):new Uint8Array(f);for(let x=1;x<u.length;x++)u[x]+=u[x-1];return u})}var B={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,1],ArrowDown:[0,-1]},Z=1.4,ot=150,at=0,$=()=>++at,R=l=>Math.min(1,Math.max(0,l));function V(l,t,s){let{area:e}=l;l.plot?.tool&&(e.tabIndex=0);let i=null,o=0,a=[.5,.5];function h(n){i&&(i.type!==n.type||i.handle!==n.handle)&&r(),i={...n,gesture:i?.gesture??$()},t({...i})}function r(){clearTimeout(o),i&&t({...i,done:!0}),i=l.held=null}function c(n){r(),t({...n,gesture:$(),done:!0})}function p({clientX:n,clientY:m},g=e.getBoundingClientRect()){return[(n-g.left)/g.width,1-(m-g.top)/g.height]}let d=({style:n})=>[Number.parseFloat(n.left)/100,1-Number.parseFloat(n.top)/100];function f(n,[m,g]){let w=[R(m),n.dataset.free==="true"?R(g):d(n)[1]];h({type:"drag",handle:n.dataset.handle,points:[w]}),l.held=n,l.place(n,w)}let u=({target:n})=>n.closest("button"),x=n=>u(n)?.dataset.role==="switch"?null:u(n);e.addEventListener("click",n=>{let{role:m,handle:g}=u(n)?.dataset??{};m==="switch"&&c({type:"drag",handle:g,points:[[0,0]]})}),e.addEventListener("pointerdown",n=>{let m=x(n),g=n.shiftKey&&l.plot?.tool?"pan":l.plot?.tool;if(n.button||!n.isPrimary||!(m||g))return;r();let w=e.getBoundingClientRect(),S=p(n,w),E=m?d(m):S,j=S,P=U=>{if(U.pointerId!==n.pointerId)return;let T=p(U,w);m?f(m,[E[0]+T[0]-S[0],E[1]+T[1]-S[1]]):h(g==="pan"?{type:"pan",points:[S,T]}:g==="paint"?{type:"paint",points:[j,T]}:{type:"drag",handle:"probe",points:[[R(T[0]),R(T[1])]]}),j=T},I=m??e,it=()=>{I.removeEventListener("pointermove",P),r()};I.setPointerCapture(n.pointerId),I.addEventListener("pointermove",P),I.addEventListener("lostpointercapture",it,{once:!0}),!m&&g!=="pan"&&P(n)});let L=!1;function M(n){(n.length||L)&&t({type:"hover",points:n}),L=n.length>0}e.addEventListener("pointermove",n=>{l.plot?.tool!=="probe"||n.buttons||i||M(x(n)?[]:[p(n)])}),e.addEventListener("pointerleave",()=>M([])),e.addEventListener("wheel",n=>{if(!(n.ctrlKey||n.metaKey)||!l.plot?.tool)return;n.preventDefault();let m=i?.type==="zoom"?i:{factor:1,points:[p(n)]},g=Math.max(-30,Math.min(30,n.deltaY));h({type:"zoom",points:m.points,factor:(m.factor??1)*Math.exp(-g/150)}),clearTimeout(o),o=setTimeout(r,ot)},{passive:!1});let y=[["+","+","Zoom in (or Ctrl and the wheel)",{type:"zoom",points:[[.5,.5]],factor:Z}],["-","\u2212","Zoom out",{type:"zoom",points:[[.5,.5]],factor:1/Z}],["0","fit","Zoom to fit the classes",{type:"fit"}]],k=b("div","zoom",s?l.root:void 0);for(let[,n,m,g]of y){let w=b("button","",k,{type:"button",title:m,"aria-label":m});w.textContent=n,w.addEventListener("click",()=>c(g))}let v=b("div","brush",e);function W(n,[m,g]){let w=x(n),S=w&&!n.shiftKey?.01:.05,E=([j,P])=>[R(j+S*m),R(P+S*g)];w?f(w,E(d(w))):l.plot?.tool==="paint"?(n.shiftKey&&h({type:"paint",points:[a,E(a)]}),a=E(a),l.place(v,a)):c({type:"pan",points:[E([.5,.5]),[.5,.5]]})}e.dataset.lmSuppressShortcuts="true",e.addEventListener("keydown",n=>{let m=n.ctrlKey||n.metaKey,g=y.find(([w])=>w===n.key.replace("=","+"));if(m&&n.key==="z")c({type:"undo"});else{if(m||!(x(n)||l.plot?.tool))return;if(n.key in B)W(n,B[n.key]);else if(g)c(g[3]);else return}n.preventDefault(),n.stopPropagation()}),e.addEventListener("keyup",({key:n})=>n in B&&r()),e.addEventListener("focusout",({target:n})=>n===l.held&&r())}var nt=16.666666666666668,rt=8,lt=1e4,N=class{constructor(t){this.transmit=t,this.client=Math.random().toString(36).slice(2),this.count=0,this.waiting=[],this.inFlight=new Map,this.wire=1/0,this.limit=2,this.resting=!1}get idle(){return this.waiting.length+this.inFlight.size===0}send(t){this.idle&&(this.wire=1/0);let s=this.waiting.at(-1);s&&!s.done&&s.gesture===t.gesture&&s.type===t.type&&(this.waiting.pop(),t.type==="paint"&&(t.points=[...s.points??[],...t.points??[]].slice(-500))),this.waiting.push(t),this.flush()}acknowledge(t){let s=t?.client===this.client&&this.inFlight.get(t.id);if(!t||!s)return;for(let a of this.inFlight.keys())a<=t.id&&this.inFlight.delete(a);let e=t.milliseconds;this.wire=Math.min(this.wire,Math.max(0,performance.now()-s-e));let i=e<25?4:e<60?1:0,o=Math.floor(this.wire/Math.max(2*e,nt));t.id>1&&(this.limit=Math.min(rt,1+i+o)),this.flush()}rest(){this.resting||(this.resting=!0,requestAnimationFrame(()=>{this.resting=!1,this.flush()}))}flush(){let t=performance.now();for(let[s,e]of this.inFlight)t-e>lt&&this.inFlight.delete(s);for(;this.waiting.length&&this.inFlight.size<this.limit;){if(this.resting&&this.waiting.length===1&&!this.waiting[0].done)return;this.rest(),this.inFlight.set(++this.count,t),this.transmit({...this.waiting.shift(),client:this.client,id:this.count})}}};var Y=13,q=class{constructor(t){this.context=t.getContext("2d"),this.scratch=document.createElement("canvas").getContext("2d"),this.area={left:0,top:0,width:0,height:0},this.size=[0,0],this.frame=""}x(t){return this.area.left+t*this.area.width}y(t){return this.area.top+(1-t)*this.area.height}paint(t,s){let{context:e,area:i}=this,[o,a]=this.size.map(u=>Math.round(u*devicePixelRatio));if(!o||!a)return;(e.canvas.width!==o||e.canvas.height!==a)&&Object.assign(e.canvas,{width:o,height:a});let h=JSON.stringify([t.x,t.y,i,o,a,s.palette,s.font,s.em]),r=h!==this.frame;this.frame=h,e.resetTransform(),r&&e.clearRect(0,0,o,a),e.scale(devicePixelRatio,devicePixelRatio),e.lineJoin="round",e.textBaseline="middle",e.save(),e.beginPath();let[c,p,d,f]=[i.left,i.top,i.width,i.height].map(u=>Math.round(u*devicePixelRatio)/devicePixelRatio);e.rect(c,p,d,f),e.clip(),e.clearRect(c,p,d,f);for(let u of t.marks)e.globalAlpha=1,e.setLineDash([]),u.kind==="field"?this.field(u,s):u.kind==="path"?this.path(u,s):u.kind==="dots"?this.dots(u,s):this.text(u,s);e.restore(),r&&this.axes(t,s)}axes(t,{palette:s,em:e,font:i}){let{context:o,area:a}=this;o.font=`${.9*e}px ${i}`;let h=this.y(0);o.lineWidth=1,o.strokeStyle=s.faint,o.fillStyle=s.muted,o.strokeRect(a.left-.5,a.top-.5,a.width+1,a.height+1),o.textAlign="center";let r=-1/0;for(let[p,d]of t.x.ticks){let f=o.measureText(d).width/2,u=Math.min(this.x(p),this.size[0]-f);o.fillRect(this.x(p)-.5,h,1,.3*e),!(u-f<r)&&(o.fillText(d,u,h+e),r=u+f+.4*e)}o.fillText(t.x.label,this.x(.5),h+2.1*e,a.width),o.textAlign="right";let c=a.left-(t.y.label?1.6:.5)*e;r=1/0;for(let[p,d]of t.y.ticks)Math.abs(this.y(p)-r)<.9*e||(r=this.y(p),o.fillRect(a.left-.3*e,r-.5,.3*e,1),o.fillText(d,a.left-.5*e,r,c));o.textAlign="center",o.rotate(-Math.PI/2),o.fillText(t.y.label,-this.y(.5),.55*e,a.height)}field({width:t,colours:s,index:e,opacity:i},{palette:o}){let{scratch:a,area:h}=this,r=i.length/t,c=new ImageData(t,r),p=new Uint32Array(c.data.buffer),d=s.map(f=>{let u=Number.parseInt(o[f].slice(1),16);return u>>16|u&65280|(u&255)<<16});for(let f=0;f<p.length;f++)p[f]=d[e[f]]|i[f]<<24;(a.canvas.width!==t||a.canvas.height!==r)&&Object.assign(a.canvas,{width:t,height:r}),a.putImageData(c,0,0),this.context.drawImage(a.canvas,h.left,h.top,h.width,h.height)}path({xy:t,colour:s,width:e,dashed:i,opacity:o,fill:a},{palette:h,em:r}){let{context:c}=this,p=t.length/2,d=r/Y;c.beginPath();for(let f=0;f<p;f++){if(t[f]===-32768)continue;let u=f===0||t[f-1]===-32768?"moveTo":"lineTo";c[u](this.x(t[f]/8192),this.y(t[p+f]/8192))}c.fillStyle=c.strokeStyle=h[s],c.globalAlpha=a,a&&c.fill(),e&&(c.globalAlpha=o,c.lineWidth=e*d,i&&c.setLineDash([7*d,4*d]),c.stroke())}dots({xy:t,colour:s,shape:e,size:i,opacity:o},{palette:a,shapes:h,em:r}){let{context:c}=this,p=t.length/2,d=i/2*(r/Y);c.fillStyle=a[s],c.strokeStyle=a.paper,c.lineWidth=d/2.5,c.globalAlpha=o;for(let f=0;f<p;f++){let[u,x]=[this.x(t[f]/8192),this.y(t[p+f]/8192)];c.beginPath();for(let[L,M]of h[e])c.lineTo(u+d*L,x-d*M);c.closePath(),o===1&&c.stroke(),c.fill()}}text({at:t,text:s,colour:e,align:i},{palette:o,em:a,font:h}){this.context.font=`${.9*a}px ${h}`,this.context.textAlign=i,this.context.fillStyle=o[e],this.context.fillText(s,this.x(t[0]),this.y(t[1]))}};var D=class{constructor(t){this.root=b("div","panel",t,{role:"group"}),this.title=b("div","title",this.root),this.legend=b("div","legend",this.root),this.body=b("div","body",this.root),this.note=b("div","note",this.body)}showHeading({name:t,title:s,legend:e,note:i},{shapes:o}){A(this.title,s,()=>{b("span","",this.title).textContent=this.title.title=this.root.ariaLabel=s,this.title.style.setProperty("--letters",String(s.length)),this.root.dataset.panel=t}),z(this.note,i),A(this.legend,e,()=>{for(let{text:a,colour:h,symbol:r}of e){let c=b("span","key",this.legend),p=b("span",r in o?"marker":`swatch-${r}`,c);p.style.color=C(h),r in o&&p.append(K(o[r])),c.append(a)}})}close(){}},O=class extends D{constructor(t){super(t),this.canvas=b("canvas","canvas",this.body,{role:"img"}),this.area=b("div","area",this.body),this.area.append(this.note),this.painter=new q(this.canvas),this.handles=new Map,this.held=null,this.plot=null,this.repaint=()=>{},this.sizes=new ResizeObserver(()=>{let{offsetLeft:s,offsetTop:e,offsetWidth:i,offsetHeight:o}=this.area;this.painter.area={left:s,top:e,width:i,height:o},this.painter.size=[this.body.offsetWidth,this.body.offsetHeight],this.repaint()}),this.sizes.observe(this.area)}show(t,s){this.plot?.title!==t.title&&(this.canvas.ariaLabel=t.title),this.plot?.tool!==t.tool&&(this.area.dataset.tool=t.tool),this.plot?.gutter!==t.gutter&&(this.area.style.left=`${t.gutter}em`),this.plot||this.body.classList.add(t.short?"bayes-short":"bayes-tall"),this.plot=t,this.showHeading(t,s),this.showHandles(t.handles,s),this.repaint=()=>this.painter.paint(t,s),this.repaint()}showHandles(t,{shapes:s}){for(let[e,i]of this.handles)i===this.held||t.some(o=>o.name===e)||(i.remove(),this.handles.delete(e));t.forEach(({name:e,label:i,role:o,at:a,colour:h,shape:r,free:c},p)=>{let d=this.handles.get(e);d||(d=b("button","handle",void 0,{type:"button","data-handle":e}),this.area.insertBefore(d,this.handles.get(t[p-1]?.name)?.nextSibling??this.note),this.handles.set(e,d));let f=d;A(f,[i,h,r,c],()=>{f.title=i,f.ariaLabel=o==="switch"?i:`${i}: drag, or use the arrow keys`,f.style.color=C(h),Object.assign(f.dataset,{role:o,shape:r,free:c}),f.append(K(s[r]))}),f!==this.held?this.place(f,a):c||(f.style.top=`${100*(1-a[1])}%`)})}place(t,[s,e]){t.toggleAttribute("hidden",Math.max(Math.abs(s-.5),Math.abs(e-.5))>.505),t.style.left=`${100*s}%`,t.style.top=`${100*(1-e)}%`}close(){this.sizes.disconnect()}},F=class extends D{constructor(t){super(t),this.root.classList.add("bayes-tabular");let s=b("div","scroller",void 0,{tabindex:"0"});this.body.prepend(s),this.table=b("table","table",s)}show(t,s){let{header:e,rows:i}=t;this.showHeading(t,s),A(this.table,[e,i.length],()=>{this.table.classList.toggle("bayes-dense",e.length>7),this.table.classList.toggle("bayes-sparse",e.length<5);let o=this.table.createTHead().insertRow();for(let h of e)b(h?"th":"td","",o).textContent=h;let a=this.table.createTBody();for(let h of i){let r=a.insertRow();for(let c of h.keys())b(c?"td":"th","",r)}}),i.forEach((o,a)=>{o.forEach(({text:h,colour:r,share:c},p)=>{let d=this.table.rows[a+1].cells[p];z(d,h),d.style.cssText=`--colour: ${C(r)}; --share: ${100*c}%`})})}};var Q=`.bayes-picture {
  container: bayes / inline-size;
  position: relative;
  box-sizing: border-box;
  width: 100%;
  max-width: 92em;
  padding: 0.4em 0.5em 0;
  font: 13px / 1.35 var(--jp-ui-font-family, system-ui, sans-serif);
  font-variant-numeric: tabular-nums;
  color: var(--jp-ui-font-color1, #222);
  background: var(--jp-layout-color0, #fff);
}
.bayes-large {
  font-size: 19px;
}
/* In Jupyter the picture and its controls fit the screen. Other hosts size a frame to its content. */
.jp-OutputArea .bayes-large {
  font-size: clamp(16px, min(2.4vh, 1.6vw), 24px);
}
.jp-OutputArea .bayes-grid[data-columns="2"] {
  max-width: max(46em, 2.44 * (100vh - 130px - 14em));
}
.bayes-picture [hidden],
.bayes-headline:empty,
.bayes-notes:empty,
.bayes-note:empty,
.bayes-error:empty {
  display: none;
}
.bayes-headline {
  margin-bottom: 0.4em;
  font-size: 1.2em;
  font-weight: 600;
}

.bayes-top {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3em 2em;
  align-items: center;
  contain: layout;
}
.bayes-readout {
  display: flex;
  gap: 0.7em;
  align-items: end;
  white-space: nowrap;
}
.bayes-part {
  display: flex;
  gap: inherit;
  align-items: end;
}
.bayes-term {
  display: flex;
  flex-direction: column;
  min-width: 7.6em;
}
.bayes-label,
.bayes-scale,
.bayes-notes,
.bayes-legend,
.bayes-note {
  color: var(--bayes-muted);
}
.bayes-number,
.bayes-sign {
  font-size: 1.9em;
  line-height: 1.15;
}
.bayes-number {
  font-weight: 700;
}
.bayes-gauge {
  flex: 1 1 16em;
  min-width: 0;
  padding-top: 0.7em;
}
/* Ranges have no bar. */
.bayes-gauge:has(.bayes-scale:empty) {
  display: none;
}
.bayes-bar {
  contain: strict;
  display: flex;
  height: 1.3em;
  overflow: hidden;
  border-radius: 3px;
  background: var(--bayes-wash);
}
.bayes-bar span {
  flex: none;
}
.bayes-scale {
  overflow: hidden;
  font-size: 0.9em;
  text-align: right;
  white-space: nowrap;
}
.bayes-notes {
  margin-top: 0.2em;
  white-space: pre-line;
}

.bayes-stage {
  position: relative;
  margin-top: 0.7em;
}
.bayes-grid {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 0.5em 1.2em;
}
.bayes-grid[data-columns="1"] {
  grid-template-columns: minmax(0, 50em);
}
.bayes-column {
  display: flex;
  flex-direction: column;
}
.bayes-tabular {
  flex-grow: 0;
  margin-bottom: 1em;
}
.bayes-tabular .bayes-legend:empty {
  display: none;
}
.bayes-panel {
  position: relative;
  display: flex;
  flex: 1 1 auto;
  flex-direction: column;
}
/* A long title shrinks before it is cut. It never wraps, or a drag that changes it would move the plot. */
.bayes-title {
  container-type: inline-size;
  line-height: 1.46em;
}
.bayes-title span {
  display: block;
  overflow: hidden;
  font-size: clamp(0.72em, 175cqi / var(--letters), 1.08em);
  line-height: inherit;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.bayes-legend {
  display: flex;
  flex-wrap: wrap;
  gap: 0 0.9em;
  min-height: 1.35em;
}
.bayes-key {
  display: inline-flex;
  gap: 0.3em;
  align-items: center;
  white-space: nowrap;
}
.bayes-marker svg {
  display: block;
  width: 1.1em;
  height: 1.1em;
  fill: currentColor;
}
.bayes-swatch-line,
.bayes-swatch-dashes {
  width: 1.3em;
  border-top: 0.17em solid;
}
.bayes-swatch-dashes {
  border-top-style: dashed;
}
.bayes-swatch-area {
  width: 0.9em;
  height: 0.9em;
  background: currentColor;
  opacity: 0.6;
}
.bayes-swatch-ramp {
  width: 6em;
  height: 0.8em;
  border: 1px solid var(--bayes-faint);
  background: linear-gradient(to right, transparent, currentColor);
}

.bayes-body {
  position: relative;
}
.bayes-tall,
.bayes-short {
  flex: 1 1 auto;
  width: 100%;
  contain: size layout style;
}
.bayes-tall {
  aspect-ratio: 1.22;
}
.bayes-short {
  aspect-ratio: 2.75;
  min-height: 9em;
}
.bayes-canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}
.bayes-area {
  position: absolute;
  inset: 0.5em 0.5em 2.8em;
  user-select: none;
  touch-action: pan-y pinch-zoom;
}
.bayes-area[data-tool="pan"] {
  cursor: move;
}
.bayes-area[data-tool="probe"] {
  cursor: crosshair;
}
.bayes-area[data-tool="paint"] {
  cursor: cell;
  touch-action: none;
}
.bayes-area .bayes-note {
  position: absolute;
  top: 0.3em;
  left: 0.3em;
  margin-right: 0.3em;
  padding: 0.1em 0.4em;
  border-radius: 3px;
  background: var(--bayes-paper);
  pointer-events: none;
}
.bayes-brush {
  position: absolute;
  top: 50%;
  left: 50%;
  display: none;
  width: 12%;
  aspect-ratio: 1;
  border: 2px solid;
  border-radius: 50%;
  translate: -50% -50%;
  pointer-events: none;
}
.bayes-area[data-tool="paint"]:focus-visible .bayes-brush {
  display: block;
}

.bayes-area .bayes-handle {
  position: absolute;
  z-index: 2;
  width: 2em;
  height: 2em;
  padding: 0.1em;
  border: 0;
  border-radius: 50%;
  font: inherit;
  background: none;
  cursor: grab;
  translate: -50% -50%;
  touch-action: none;
  will-change: transform; /* a layer of its own, so that moving it repaints nothing */
}
.bayes-area .bayes-handle[data-free="false"] {
  cursor: ew-resize;
}
.bayes-area .bayes-handle[data-role="switch"] {
  cursor: pointer;
}
.bayes-area .bayes-handle:hover,
.bayes-area .bayes-handle:active {
  background: color-mix(in srgb, currentColor 25%, transparent);
}
.bayes-handle svg {
  display: block;
  fill: currentColor;
  stroke: var(--bayes-paper);
  stroke-width: 0.5;
  stroke-linejoin: round;
  paint-order: stroke;
  pointer-events: none;
}
.bayes-area .bayes-handle:is([data-shape="ring"], [data-shape="grip"]) {
  z-index: 1;
}
.bayes-handle:is([data-shape="ring"], [data-shape="grip"]) svg {
  fill: var(--bayes-paper);
  stroke: currentColor;
  stroke-width: 0.55;
}
.bayes-picture :focus-visible {
  outline: 2px solid var(--jp-brand-color1, #1976d2);
}

.bayes-zoom {
  position: absolute;
  right: 0.5em;
  bottom: 0;
  display: flex;
  gap: 2px;
}

.bayes-zoom button,
.bayes-code button {
  min-width: 2em;
  padding: 0 0.4em;
  border: 0;
  border-radius: 3px;
  font: inherit;
  line-height: 1.3;
  color: var(--bayes-muted);
  background: var(--bayes-wash);
  cursor: pointer;
}

.bayes-scroller {
  margin: 0.3em 0 0.5em;
  overflow-x: auto;
}
.bayes-sparse tbody td {
  width: 22%;
}
.bayes-table {
  width: 100%;
  border-collapse: collapse;
  font: inherit;
  color: inherit;
}
.bayes-table :is(th, td) {
  padding: 0.35em 0.5em;
  border-bottom: 1px solid var(--bayes-wash);
  text-align: right;
}
.bayes-table td {
  white-space: nowrap;
}
.bayes-table th:first-child {
  font-weight: 400;
  text-align: left;
}
.bayes-table thead th {
  font-weight: 400;
  color: var(--bayes-muted);
}
.bayes-table tbody td {
  background: linear-gradient(
    to right,
    color-mix(in srgb, var(--colour) 35%, transparent) var(--share),
    transparent 0
  );
}
.bayes-table tbody th {
  box-shadow: inset 0.25em 0 var(--colour);
}
.bayes-dense {
  font-size: 0.85em;
}
.bayes-dense :is(th, td) {
  padding: 0.3em 0.2em 0.3em 0.45em;
}

.bayes-error,
.bayes-code {
  position: absolute;
  z-index: 3;
  padding: 0.7em 1em;
  border: 1px solid var(--bayes-faint);
  border-radius: 4px;
  background: var(--bayes-paper);
  box-shadow: 0 2px 10px #0004;
}
.bayes-error {
  inset: 3.2em 10% auto;
  border-left: 0.35em solid #d32f2f;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  pointer-events: none;
}
.bayes-code {
  inset: auto 5% 0.5em;
  display: grid;
  grid-template: auto 1fr / 1fr auto;
  gap: 0.5em;
  height: min(22em, 80%);
}
.bayes-code textarea {
  grid-column: 1 / -1;
  border: 0;
  font: 0.95em / 1.4 var(--jp-code-font-family, monospace);
  color: inherit;
  background: var(--bayes-wash);
  resize: none;
}

@container bayes (min-width: 56em) {
  .bayes-grid[data-columns="3"] {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  .bayes-grid[data-columns="3"] .bayes-tall {
    aspect-ratio: 1;
  }
}
@container bayes (min-width: 48em) {
  .bayes-large .bayes-grid[data-columns="3"] {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
  .bayes-large .bayes-grid[data-columns="3"] .bayes-tall {
    aspect-ratio: 1.3;
  }
}
@container bayes (max-width: 44em) {
  .bayes-grid {
    grid-template-columns: minmax(0, 1fr);
  }
  .bayes-readout {
    flex: 1 1 100%;
    flex-wrap: wrap;
    gap: 0.3em 0.6em;
  }
  .bayes-term {
    min-width: 0;
  }
  .bayes-number,
  .bayes-sign {
    font-size: 1.35em;
  }
  .bayes-title span {
    font-size: 1.08em;
    white-space: normal;
  }
}

@container bayes (max-width: 28em) {
  .bayes-readout,
  .bayes-title,
  .bayes-legend,
  .bayes-table {
    font-size: 0.88em;
  }
  .bayes-tall {
    aspect-ratio: 1.05;
  }
}

/* The ipywidgets controls around the picture. */
.bayes-explorer .bayes-row {
  flex-flow: row wrap;
  gap: 2px 14px;
  align-items: center;
  max-width: 1196px;
}
.bayes-explorer .bayes-row > * {
  max-width: calc(100% - 4px);
}
.bayes-explorer .bayes-row :is(.widget-button, .widget-toggle-button, .widget-checkbox, .widget-dropdown) {
  width: auto;
}
.bayes-explorer .bayes-row .widget-label {
  width: auto;
  max-width: 55%;
}
.bayes-explorer .bayes-row .widget-checkbox .widget-label:empty {
  display: none;
}
.bayes-explorer .bayes-row .widget-dropdown select {
  width: auto;
  flex: 1 1 auto;
}
.bayes-explorer .bayes-row .widget-slider {
  width: auto;
}
.bayes-explorer .bayes-row .widget-slider .slider-container {
  flex: 0 1 13em;
  width: 13em;
  min-width: 2.5em;
}
.bayes-explorer .bayes-row {
  padding-left: 0.4em;
}
.bayes-explorer .bayes-row .widget-readout {
  flex: none;
  width: auto;
  min-width: 3.4em;
}
.bayes-explorer .bayes-bar-row {
  gap: 2px;
}
.bayes-explorer .bayes-row .bayes-tab {
  background: none;
  box-shadow: none;
}
.bayes-explorer .bayes-row .bayes-tab.mod-active {
  font-weight: 600;
  color: inherit;
  background: var(--jp-layout-color2);
}
.bayes-explorer .bayes-row .bayes-push {
  margin-left: auto;
}
.bayes-large-controls {
  --jp-widgets-font-size: 18px;
  --jp-widgets-inline-height: 36px;
  font-size: 18px;
}
`;var H=class{constructor(t,s,e){this.theme=s,this.onPlots=e,this.root=b("div","picture",t),b("style","",this.root).textContent=Q,this.title=b("div","headline",this.root);let i=b("div","top",this.root);this.readout=b("div","readout",i,{role:"status"});let o=b("div","gauge",i);this.bar=b("div","bar",o),this.scale=b("div","scale",o),this.notes=b("div","notes",this.root);let a=b("div","stage",this.root);this.grid=b("div","grid",a),this.error=b("div","error",a,{role:"alert"}),this.views=[],this.frame=null,this.look={palette:s.light,shapes:s.shapes,font:"sans-serif",em:13};let h=()=>{this.readLook(),this.frame&&this.show(this.frame)};this.themes=new MutationObserver(h),this.themes.observe(document.body,{attributeFilter:["data-jp-theme-name","data-theme","class"]}),this.sizes=new ResizeObserver(()=>requestAnimationFrame(h)),this.sizes.observe(this.root),this.readLook()}readLook(){let{color:t,fontFamily:s,fontSize:e}=getComputedStyle(this.root),o=Number(t.match(/[\d.]+/g)?.[1])>140?this.theme.dark:this.theme.light;for(let[h,r]of Object.entries(o))this.root.style.setProperty(`--bayes-${h}`,r);let a=Number.parseFloat(e)||13;this.look={palette:o,shapes:this.theme.shapes,font:s||"sans-serif",em:a}}show(t){t.large!==(this.frame?.large??!1)&&(this.root.classList.toggle("bayes-large",t.large),this.readLook()),t.draft!==this.frame?.draft&&(this.root.dataset.draft=String(t.draft),this.readout.ariaBusy=String(t.draft)),this.frame=t,z(this.title,t.title),z(this.error,t.error),this.showReadout(t.readout);let s=t.columns.map(i=>i.map(o=>[o.name,o.kind==="plot"&&[o.short,!o.tool]])),e=this.views;A(this.grid,s,()=>this.layOut(t)),t.columns.flat().forEach((i,o)=>{let a=this.views[o];i.kind==="plot"&&a instanceof O?a.show(i,this.look):i.kind==="table"&&a instanceof F&&a.show(i,this.look)}),this.views!==e&&this.onPlots?.(this.views.filter(i=>i instanceof O))}layOut({columns:t}){for(let e of this.views)e.close();let s=t.flat().every(({kind:e})=>e==="plot");this.grid.dataset.columns=String(t.length===3&&!s?2:t.length),this.views=t.flatMap(e=>{let i=b("div","column",this.grid);return e.map(({kind:o})=>o==="plot"?new O(i):new F(i))})}showReadout({terms:t,scale:s,notes:e}){let i=t.map(({sign:a,label:h,colour:r})=>[a,h,r]);A(this.readout,i,()=>{this.bar.replaceChildren();for(let{sign:a,label:h,colour:r}of t){let c=b("span","part",this.readout);a&&(b("span","sign",c).textContent=` ${a} `);let p=b("span","term",c);b("span","label",p).textContent=`${h} `,b("span","number",p).style.color=C(r),b("span","",this.bar).style.background=C(r)}});let o=this.readout.querySelectorAll(".bayes-number");t.forEach(({text:a,share:h},r)=>{z(o[r],a),this.bar.children[r].style.width=`${100*h}%`}),z(this.scale,s),z(this.notes,e.join(`
`))}close(){this.themes.disconnect(),this.sizes.disconnect();for(let t of this.views)t.close();this.root.remove()}};function et(l,t,s){let e=new MutationObserver(()=>tt(l));e.observe(l,{childList:!0,subtree:!0}),s.addEventListener("abort",()=>e.disconnect()),tt(l),l.addEventListener("pointerdown",i=>ct(i,t),{capture:!0,signal:s})}function tt(l){for(let t of l.querySelectorAll("[role=slider]:not([aria-label])"))t.ariaLabel=t.closest(".widget-slider")?.querySelector("label")?.textContent||null}function ct({target:l},t){let s=l.closest(".widget-slider"),e=[...s?.classList??[]].find(d=>d.startsWith("bayes-slider-")),i=s?.querySelector("[aria-valuenow]");if(!e||!i)return;let o=()=>Number(i.ariaValueNow),a={type:"slide",handle:e,gesture:$(),position:o()},h=!1,r=new MutationObserver(()=>{o()!==a.position&&(a.position=o(),h=!0,t({...a}))});r.observe(i,{attributeFilter:["aria-valuenow"]});let c=new AbortController,p=({buttons:d})=>{d||(c.abort(),r.disconnect(),h&&t({...a,done:!0}))};for(let d of["pointermove","pointerup","pointercancel"])window.addEventListener(d,p,{capture:!0,signal:c.signal})}var st=110,dt="The kernel has stopped, so this picture cannot change. Run its cell again.";async function pt(l,t){l.querySelector(".bayes-code")?.remove();let s=b("div","code",l,{"data-lm-suppress-shortcuts":"true"}),e=b("span","",s,{role:"status"}),i=b("button","",s,{type:"button"});i.textContent="Close",i.addEventListener("click",()=>s.remove());let o=b("textarea","",s,{readonly:"","aria-label":"Python that rebuilds this state"});o.value=t;try{await navigator.clipboard.writeText(t),e.textContent="Copied to the clipboard"}catch{e.textContent="Press Ctrl+C to copy",o.select()}}function ft({model:l,el:t}){let s=new N(y=>{try{l.send(y)}catch{e.frame&&e.show({...e.frame,draft:!1,error:dt})}}),e=new H(t,l.get("theme"),y=>{let k=y.find(v=>v.plot?.tool);for(let v of y)V(v,W=>s.send(W),v===k)}),i=new AbortController,o=!1,a=-1/0,h=0,r=null,[c,p]=[0,0],d=[];function f(y){clearTimeout(h),h=setTimeout(()=>{let k=o||e.views.some(v=>"held"in v&&v.held);e.frame?.draft&&s.idle&&!k&&s.send({type:"settle"})},y)}async function u(){let y=++c,k=await J(l.get("frame"));s.acknowledge(k.receipt),!(y<p)&&(p=y,d.push(k)===1&&requestAnimationFrame(x),d.splice(0,d.length-3))}function x(){let y=d.shift();if(!y||i.signal.aborted)return;d.length&&requestAnimationFrame(x),e.show(y),r||(r=t.closest(".bayes-explorer"),r&&et(r,v=>s.send(v),i.signal)),r?.classList.toggle("bayes-large-controls",y.large);let k=performance.now()-a<2*st;y.draft&&f(k||y.filling?0:st)}let L=({code:y})=>y&&pt(e.root,y);function M({buttons:y}){o&&!y&&(a=performance.now(),f(0)),o=y>0}for(let y of["pointerdown","pointermove","pointerup","pointercancel"])window.addEventListener(y,M,{capture:!0,signal:i.signal});return l.on("change:frame",u),l.on("msg:custom",L),u(),s.send({type:"hello"}),()=>{i.abort(),clearTimeout(h),l.off("change:frame",u),l.off("msg:custom",L),e.close()}}var $t={render:ft};export{H as Picture,J as decode,$t as default};
